"""What organisers and staff decide about a match: on the record, and never by deleting play."""

from leaderboards.rulings.issuing import issue

__all__ = ["issue"]
