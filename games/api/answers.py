"""The shapes of answers about games and matches. Their docstrings are published with the API."""

from typing import Generic, NotRequired, TypedDict, TypeVar

from games.pace import Clock
from games.shapes import (
    BreakdownOrNull,
    GameId,
    GameOptions,
    GameView,
    Hex32,
    LoggedMove,
    MatchStatus,
    Moment,
)

Item = TypeVar("Item")


class Page(TypedDict, Generic[Item]):
    """Part of a list."""

    results: list[Item]
    next: str | None
    """The address of the next page, or null on the last."""


class GameSummary(TypedDict):
    id: GameId
    title: str
    seats: list[int]
    """Each number of seats that it can be played with."""
    bots: list[str]
    """The levels of its built-in bots."""
    rules_version: int
    """The version that new matches are played by."""
    rated: bool
    """False for a co-operative game, which has a daily deal in place of ratings."""


class SeatResult(TypedDict):
    seat: int
    """From 0."""
    player: str
    bot: str | None
    """The level of a built-in bot, or null for an account."""
    bot_account: bool
    """Whether the account is run by a program."""
    forfeit: str | None
    """Why a bot finished for this seat, or null if none did."""
    score: int | None
    """Null until the match is finished, as are `place` and `breakdown`."""
    place: int | None
    """From 1. A tie skips the next, as in 1, 1, 3."""
    breakdown: BreakdownOrNull
    """What the score is made of."""


class LogEntry(TypedDict):
    seat: int
    move: LoggedMove
    at: Moment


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
    commitment: Hex32
    """The SHA-256 of the seed's 32 bytes, public from the moment the table is made."""
    seed_chosen: bool
    """Whether the host chose the seed, and so could know the deal."""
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


class MatchDetail(MatchSummary):
    """A match, with all that the caller may know of it."""

    invitation: NotRequired[str]
    """For those at the table: what lets another player join or watch a private match."""
    moves: NotRequired[list[LogEntry]]
    """Once it is finished and not sealed: every move, in order."""


class MyMatch(MatchSummary):
    my_turn: bool


class ExportedMatch(MatchSummary):
    """One line of an export."""

    moves: list[LogEntry]
    cursor: str
    """Send it as `?cursor=` to resume after this match."""


class HistoryPage(Page[MatchSummary]):
    cursor: str
    """Keep it, even from an empty page. As `?cursor=` it gives all that has changed since."""


class Position(TypedDict):
    """A finished match as it stood after `n` entries of its log."""

    id: str
    game: GameId
    n: int
    last: int
    """The highest `n`."""
    seat: int | None
    """Whose view this is, or null for a spectator's."""
    entry: LogEntry | None
    """The move that led here, or null at the start."""
    awaiting: tuple[int, ...]
    view: GameView


class TokenSummary(TypedDict):
    name: str
    scopes: list[str]


class Account(TypedDict):
    player: str
    bot_account: bool
    staff: bool
    joined_at: Moment
    token: TokenSummary | None
    """The one that this request came with, or null for a cookie."""
