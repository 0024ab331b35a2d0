"""The `data` of each topic's messages. Their docstrings are published with the API."""

from typing import TypedDict

from games.history.summary import MatchSummary
from games.models.webhooks import Topic
from games.schemas import GameId


class TurnStarted(TypedDict):
    id: str
    """The match's."""
    game: GameId
    league: str | None
    event: str | None
    player: str
    seat: int
    turn: int


class StageFinished(TypedDict):
    name: str
    game: GameId
    number: int
    last: bool
    """Whether the competition is over with it."""
    matches: list[str]
    """Their ids."""


class RoundFinished(StageFinished):
    event: str


class SeasonFinished(StageFinished):
    league: str


class Pinged(TypedDict):
    webhook: int


PAYLOADS: dict[str, object] = {
    Topic.MATCH_FINISHED.value: MatchSummary,
    Topic.TURN_STARTED.value: TurnStarted,
    Topic.ROUND_FINISHED.value: RoundFinished,
    Topic.SEASON_FINISHED.value: SeasonFinished,
    "ping": Pinged,
}
