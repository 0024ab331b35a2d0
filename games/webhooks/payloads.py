"""The `data` of each topic's messages. Their docstrings are published with the API."""

from typing import Any, TypedDict

from games.history.summary import MatchSummary
from games.models.webhooks import Topic
from games.schemas import GameId, Moment


class TurnStarted(TypedDict):
    id: str
    """The match's."""
    game: GameId
    league: str | None
    event: str | None
    player: str
    seat: int
    turn: int


class OfStage(TypedDict):
    name: str
    game: GameId
    number: int
    matches: list[str]
    """Their ids. Real tables have none."""


class StageStarted(OfStage):
    deadline: Moment | None


class RoundStarted(StageStarted):
    event: str


class SeasonStarted(StageStarted):
    league: str


class StageFinished(OfStage):
    last: bool
    """Whether the competition is over with it."""


class RoundFinished(StageFinished):
    event: str


class SeasonFinished(StageFinished):
    league: str


class ConfirmedSeat(TypedDict):
    seat: int
    entrant: int
    name: str
    player: str | None
    score: int | None
    place: int | None
    forfeit: bool


class TableConfirmed(TypedDict):
    event: str
    name: str
    round: int
    table: int
    corrected: bool
    """Whether it replaces another result."""
    seats: list[ConfirmedSeat]


class Announced(TypedDict):
    id: int
    league: str | None
    event: str | None
    name: str
    """The competition's."""
    text: str
    by: str


class Ruled(TypedDict):
    id: int
    league: str | None
    event: str | None
    match: str | None
    """Null if it is about an entrant, or a real table."""
    action: str
    summary: str
    """What was done, in a sentence."""
    reason: str
    by: str


class Pinged(TypedDict):
    webhook: int


PAYLOADS: dict[str, object] = {
    Topic.MATCH_FINISHED.value: MatchSummary,
    Topic.TURN_STARTED.value: TurnStarted,
    Topic.TABLE_CONFIRMED.value: TableConfirmed,
    Topic.ROUND_STARTED.value: RoundStarted,
    Topic.ROUND_FINISHED.value: RoundFinished,
    Topic.SEASON_STARTED.value: SeasonStarted,
    Topic.SEASON_FINISHED.value: SeasonFinished,
    Topic.ANNOUNCEMENT.value: Announced,
    Topic.RULING.value: Ruled,
    "ping": Pinged,
}

_HEADERS = {
    "webhook-id": "The same on every attempt. Use it to drop a message that comes twice.",
    "webhook-timestamp": "Of this attempt, in seconds since 1970.",
    "webhook-signature": "`v1,` and the HMAC-SHA256, in base 64, of `id.timestamp.body`.",
}


def openapi_operation(topic: str, data: dict[str, Any]) -> dict[str, Any]:
    """The request that we send for a topic, given the JSON Schema of its `data`."""
    fields = {
        "type": {"type": "string", "const": topic},
        "timestamp": {"type": "string", "format": "date-time"},
        "data": data,
    }
    body = {"type": "object", "properties": fields, "required": list(fields)}
    return {
        "operationId": "on" + topic.title().replace(".", ""),
        "summary": str(dict(Topic.choices).get(topic, "You asked for a test message")),
        "description": "Signed as the Standard Webhooks specification says.",
        "parameters": [
            {
                "name": name,
                "in": "header",
                "required": True,
                "description": description,
                "schema": {"type": "string"},
            }
            for name, description in _HEADERS.items()
        ],
        "requestBody": {"required": True, "content": {"application/json": {"schema": body}}},
        "responses": {"2XX": {"description": "Received. Without this it is tried again later."}},
    }
