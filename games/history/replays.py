"""A finished match, move by move. Position `n` is the one after `n` entries of its log."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, Literal

from django.utils.translation import gettext as _
from msgspec import Struct

from accounts.lib.errors import RequestError, invalid
from games.models import Match, Seat, Status
from games.play import deals, queries
from games.rules import replay
from games.rules.replay import Step
from games.schemas import GameMove, GameView, LoggedMoveOrNull

Eyes = int | Literal["spectator", "all"]
"""Whose view: a seat's, a spectator's, or one with everything shown."""


class Point(Struct, frozen=True):
    """A position, and the entry of the log that led to it."""

    n: int
    seat: int | None
    """Who moved. Null at the start, as is `move`."""
    move: LoggedMoveOrNull
    ends_turn: bool
    scores: tuple[int, ...]


class Frame(Struct, frozen=True):
    """A position as one reader saw it."""

    n: int
    awaiting: tuple[int, ...]
    view: GameView


class Choice(Struct, frozen=True):
    """A move for which the seat had a choice."""

    n: int
    """The position in which it was chosen, and so its index in the match's `moves`."""
    seat: int
    offered: list[GameMove]
    """The seat's legal moves there."""
    taken: GameMove


def finished(match_id: str, reader: int | None, invitation: str = "") -> tuple[Match, list[Seat]]:
    """The one gate to a match's secrets. A sealed deal stays shut to its own seats too."""
    match, seats = queries.visible(match_id, reader, invitation)
    if match.sealed:
        raise queries.sealed()
    if match.status != Status.FINISHED:
        raise RequestError(409, "not_finished", _("Only a finished match can be stepped through."))
    match.require_rules()
    return match, seats


def to_study(match_id: str, reader: int | None, invitation: str = "") -> tuple[Match, list[Seat]]:
    """As `finished`, for what sets bots to work on its deal."""
    match, seats = finished(match_id, reader, invitation)
    if deals.has_sealed_seed(match):
        raise queries.sealed()
    return match, seats


def require_seat(match: Match, number: int) -> int:
    if not 0 <= number < match.seat_count:
        raise invalid(_("This match has the seats 0 to %d.") % (match.seat_count - 1))
    return number


def steps(match: Match) -> Iterator[Step]:
    return replay.steps(match.rules, _opening(match), match.moves.values_list("seat", "move"))


def timeline(match: Match) -> list[Point]:
    rules = match.rules
    points = [Point(0, None, None, False, rules.scores(_opening(match)))]
    for n, (before, seat, move, after) in enumerate(steps(match), 1):
        ends_turn = move in rules.legal(before, seat) and rules.ends_turn(before, seat, move)
        points.append(Point(n, seat, move, ends_turn, rules.scores(after)))
    return points


def decisions(match: Match) -> Iterator[Choice]:
    """Forced moves, optional moves and forfeits are left out."""
    for n, (before, seat, move, _after) in enumerate(steps(match)):
        offered = list(match.rules.legal(before, seat))
        if len(offered) > 1 and move in offered:
            yield Choice(n, seat, offered, move)


def frames(match: Match, eyes: Eyes, start: int, stop: int) -> list[Frame]:
    rules = match.rules

    def seen(state: Any) -> Any:
        if eyes == "all":
            return rules.open_view(state)
        return rules.view(state, None if eyes == "spectator" else eyes)

    wanted = islice(enumerate(_states(match)), start, stop)
    return [Frame(n, rules.awaiting(state), seen(state)) for n, state in wanted]


def _states(match: Match) -> Iterator[Any]:
    yield _opening(match)
    yield from (step.after for step in steps(match))


def _opening(match: Match) -> Any:
    return replay.opening(match.rules, bytes.fromhex(match.seed), match.seat_count, match.options)
