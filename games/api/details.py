"""A match with all that one caller may know of it."""

from typing import cast

from games.api.schemas import MatchDetail
from games.history.summary import summary
from games.models import Match, Seat, Status
from games.play.queries import is_seated


def detail(match: Match, seats: list[Seat], reader: int | None) -> MatchDetail:
    seated = is_seated(seats, reader)
    described = cast(MatchDetail, summary(match, seats, seated))
    if seated:
        described["invitation"] = match.invitation
    if match.status == Status.FINISHED and not match.sealed:
        described["moves"] = list(match.moves.values("seat", "move", "at"))
    return described
