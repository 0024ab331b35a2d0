"""A match as the API, webhooks and a player's download describe it.

The shapes' docstrings are published with the API.
"""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from games.boards.registry import BOARDS
from games.clocks.pace import Clock
from games.history.seat_rows import SeatRow, seats_of
from games.models import Match, Seat, Status
from games.play import forfeits
from games.schemas import BreakdownOrNull, GameId, GameOptions, Hex32, MatchStatus, Moment


class SeatResult(TypedDict):
    seat: int
    """From 0."""
    player: str
    bot: str | None
    """The level of a built-in bot, or null for an account."""
    bot_account: bool
    """Whether the account is run by a program."""
    forfeit: str | None
    """`resigned`, `timeout`, or `withdrawn` by an organiser. Null for a seat that stayed."""
    bot_finished: bool
    """Whether the score was forfeited, or a bot finished it for this player or a teammate.

    Such a score enters no mean, title or daily rank. It is false until the match is finished.
    """
    score: int | None
    """Null until the match is finished, as are `place` and `breakdown`."""
    place: int | None
    """From 1. A tie skips the next, as in 1, 1, 3."""
    breakdown: BreakdownOrNull
    """What the score is made of."""


class MatchSummary(TypedDict):
    """A match without its moves."""

    id: str
    game: GameId
    status: MatchStatus
    rated: bool
    private: bool
    hints: bool
    """Whether this is a practice match, in which a seat may ask for hints."""
    rules_version: int
    options: GameOptions
    options_withheld: NotRequired[list[str]]
    """Options that hold the host's own words, which until the end only those seated may read."""
    commitment: Hex32
    """The SHA-256 of the seed's 32 bytes, public from the moment the table is made."""
    seed_chosen: bool
    """Whether the host chose the seed, and so could know the deal."""
    branched_at: int | None
    """If it was played on from another match's replay: how many of its moves are copies."""
    sealed: bool
    """Whether others may still play the same deal. If so the seed and moves are withheld."""
    clock: Clock | None
    league: str | None
    """The slug of the league that it is part of."""
    event: str | None
    """The slug of the event that it is part of."""
    finished_by_bots: bool
    seat_count: int
    seats: list[SeatResult]
    """Those taken so far."""
    created_at: Moment
    started_at: Moment | None
    finished_at: NotRequired[Moment | None]
    """Once it is finished and not sealed, as are `voided` and `seed`."""
    voided: NotRequired[bool]
    """Whether a ruling has struck out the result."""
    seed: NotRequired[Hex32]
    """All chance in the match was drawn from this."""


def summary(
    match: Match, seats: Sequence[Seat | SeatRow] | None = None, seated: bool = False
) -> MatchSummary:
    taken = list(match.seats.all()) if seats is None else seats
    described: MatchSummary = {
        "id": match.id,
        "game": match.game,
        "status": str(match.status),
        "rated": match.rated,
        "private": match.private,
        "hints": match.hints,
        "rules_version": match.rules_version,
        "options": match.options,
        "commitment": match.commitment,
        "seed_chosen": match.seed_chosen,
        "branched_at": match.branched_at,
        "sealed": match.sealed,
        "clock": match.clock,
        "league": match.league or None,
        "event": match.event or None,
        "finished_by_bots": match.finished_by_bots,
        "seat_count": match.seat_count,
        "seats": [_seat(match.game, seat, taken) for seat in taken],
        "created_at": match.created_at,
        "started_at": match.started_at,
    }
    if match.options and not seated and match.status != Status.FINISHED:
        own_words = [key for key in BOARDS[match.game].free_text_options if match.options.get(key)]
        if own_words:
            described["options"] = {k: v for k, v in match.options.items() if k not in own_words}
            described["options_withheld"] = own_words
    if match.status == Status.FINISHED and not match.sealed:
        described |= {"finished_at": match.finished_at, "voided": match.voided, "seed": match.seed}
    return described


def summaries(matches: Sequence[Match], seated: bool = False) -> list[MatchSummary]:
    seats = seats_of([match.id for match in matches])
    return [summary(match, seats[match.id], seated) for match in matches]


def _seat(game: str, seat: Seat | SeatRow, seats: Sequence[Seat | SeatRow]) -> SeatResult:
    return {
        "seat": seat.number,
        "player": seat.name,
        "bot": seat.bot or None,
        "bot_account": seat.bot_account,
        "forfeit": seat.forfeit or None,
        "bot_finished": seat.score is not None and forfeits.bot_finished(game, seat, seats),
        "score": seat.score,
        "place": seat.place,
        "breakdown": seat.breakdown,
    }
