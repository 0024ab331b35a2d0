"""The `data` of each topic's messages. Their docstrings are published with the API."""

from typing import Any, TypedDict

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
