"""A match's job, as a worker and the sweep see it."""

from games.jobs import claims
from games.models import Match


def claim(match):
    return claims.claim(Match.objects.filter(pk=match))


def overdue_matches():
    return [(match.id, match.status) for match in claims.overdue(Match.objects.all())]
