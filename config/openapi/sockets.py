"""The WebSockets. OpenAPI has no word for one, so each is written as its handshake.

What the server says is the content of the answer 101. What it takes is `x-client-messages`.
"""

from typing import Any

from config.openapi.components import Schema
from config.openapi.shapes import Shapes
from games.consumers import messages
from games.play.envelope import Envelope
from games.play.move_request import MoveRequest

SECTION = "WebSockets"
_MANNERS = (
    'Messages are JSON. `{"type": "ping"}` is answered with a pong. A socket that cannot be served '
    "gets an error, and closes with 4000 plus the HTTP status."
)


def paths(shapes: Shapes) -> dict[str, Schema]:
    def socket(
        name: str, summary: str, words: str, says: list[Any], takes: list[Any], **more: Any
    ) -> Schema:
        said = shapes.of([*says, messages.Pong, messages.SocketError])
        operation = {
            "operationId": name,
            "tags": [SECTION],
            "summary": summary,
            "description": f"{words}\n\n{_MANNERS}",
            "security": [{"token": ["read"]}, {"cookie": []}, {}],
            "x-client-messages": shapes.of([*takes, messages.Ping]),
            "responses": {
                "101": {
                    "description": "Each message is one of these.",
                    "content": {"application/json": {"schema": said}},
                },
                "403": {"description": "The `Origin` is another site."},
            },
        }
        return {"get": operation | more}

    return {
        "/ws/matches/{match_id}/": socket(
            "watchMatch",
            "Play or watch a match, and read its chat",
            "Sends the envelope on connecting and after each change. Takes "
            '`{"type": "move", "turn", "move"}`, and answers with a view or an error.',
            [Envelope, messages.ChatLines],
            [MoveRequest],
            parameters=[
                {"name": "match_id", "in": "path", "required": True, "schema": {"type": "string"}},
                {"name": "invitation", "in": "query", "schema": {"type": "string"}},
                {
                    "name": "chat",
                    "in": "query",
                    "description": "Send the chat too.",
                    "schema": {"type": "boolean"},
                },
            ],
        ),
        "/ws/lobby/": socket(
            "watchLobby",
            "Hear when the tables change",
            "Sends one message on connecting, and at most two a second.",
            [messages.TablesChanged],
            [],
        ),
        "/ws/me/": socket(
            "watchMyMatches",
            "Hear of your own starts, turns and ends",
            "One socket serves all of a bot's matches. Move over HTTP or the match's own socket.",
            [messages.MatchNews, messages.Ready],
            [],
            security=[{"token": ["read"]}, {"cookie": []}],
        ),
        "/ws/alerts/": socket(
            "watchAlerts",
            "Hear what awaits you, in words",
            "Your turns, low clocks and inbox, as the site's own pages show them.",
            [messages.Alerts],
            [messages.Here],
            security=[{"token": ["read"]}, {"cookie": []}],
        ),
    }
