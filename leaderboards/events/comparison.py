"""How the tables of a same-deal round played the same cards, one seat at a time."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from games.boards.board import Played, Recap
from games.boards.registry import BOARDS
from games.models import Move, Seat
from leaderboards.competitions.models import Entry
from leaderboards.competitions.sittings import Round
from leaderboards.events.progress import Progress


class Attempt(NamedTuple):
    """One table's play of the seat."""

    table: int | None
    match: str
    entry: Entry
    score: int
    forfeit: bool
    place: int
    points: Fraction
    ruled: bool


def sizes(sittings: Round) -> list[int]:
    """Tables of different sizes get different cards from one seed, and are compared apart."""
    played = (s for s in sittings if s.match and s.status == "counted")
    return sorted({len(s.lineup) for s in played}, reverse=True)


def attempts(progress: Progress, sittings: Round, size: int, seat: int) -> list[Attempt]:
    """Best first."""
    earned = {result.who: result for result in progress.earned(sittings)}
    found = [
        Attempt(
            sitting.number,
            sitting.match,
            progress.entries[who := sitting.lineup[seat]],
            sitting.scores[seat],
            any(sitting.forfeits) if progress.event.in_teams else sitting.forfeits[seat],
            earned[who].place or 0,
            earned[who].points,
            sitting.ruled,
        )
        for sitting in sittings
        if sitting.match and sitting.status == "counted" and len(sitting.lineup) == size
    ]
    return sorted(found, key=lambda attempt: attempt.place)


def recaps(shown: Sequence[Attempt], seat: int) -> list[Recap]:
    matches = [attempt.match for attempt in shown]
    moves: dict[str, list[Any]] = defaultdict(list)
    log = Move.objects.filter(match__in=matches, seat=seat, turn__isnull=False)
    for match, move in log.values_list("match", "move"):
        moves[match].append(move)
    by_match = {
        own.match_id: BOARDS[own.match.game].recap(
            Played(own.match.position, seat, own.breakdown or {}, moves[own.match_id])
        )
        for own in Seat.objects.filter(match__in=matches, number=seat).select_related("match")
    }
    return [by_match[match] for match in matches]


def across(columns: Sequence[Sequence[tuple[Any, Any]]]) -> list[tuple[Any, list[Any]]]:
    """Each table's labelled values, turned into rows of one label and a value for each table."""
    return [(row[0][0], [value for _, value in row]) for row in zip(*columns, strict=True)]
