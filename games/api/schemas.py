"""Responses about games and matches. The types' docstrings are published with the API."""

from typing import Annotated, Any, Generic, NotRequired, TypedDict, TypeVar

from drf_spectacular.utils import OpenApiExample, OpenApiResponse

from games.history.summary import MatchSummary
from games.schemas import GameId, GameView, LoggedMove, Moment, one_of

Item = TypeVar("Item")


def conflicts(*codes: str) -> OpenApiResponse:
    """A route's 409 response, for `@extend_schema`."""
    listed = ", ".join(f"`{code}`" for code in codes)
    return OpenApiResponse(description=f"Not as things stand. The codes include {listed}.")


def request_example(body: dict[str, Any]) -> OpenApiExample:
    """For `@extend_schema`, which would otherwise show it as a response too."""
    return OpenApiExample("Request", body, request_only=True)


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


class LogEntry(TypedDict):
    seat: int
    move: LoggedMove
    at: Moment


class MatchDetail(MatchSummary):
    """A match, with all that the caller may know of it."""

    invitation: NotRequired[str]
    """For those at the table: what lets another player join or watch a private match."""
    moves: NotRequired[list[LogEntry]]
    """Once it is finished and not sealed: every move, in order."""


class CompetitionName(TypedDict):
    kind: Annotated[str, one_of(["league", "event"])]
    slug: str
    name: str


class MyMatch(MatchSummary):
    my_turn: bool
    competition: CompetitionName | None
    due_at: Moment | None
    """On your turn, the end of your clock or of the round or season, whichever is first."""
    unread: int
    """Lines of its chat that other people have said since you last read it."""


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
