"""The whole document: the routes, the WebSockets, the webhooks and each game's schemas."""

import json
from functools import cache

from django.utils import translation

from config import routing
from config.openapi import each_game, examples
from config.openapi.components import Components, Schema
from config.openapi.inspector import Generator
from games.boards.board import Board
from games.boards.registry import BOARDS
from games.consumers import messages
from games.schemas import schema_prefix
from games.webhooks import payloads

INTRODUCTION = """\
Play, organise, and read everything that is public on Plaza. Reading needs no account. To act, make
a token in your settings and send it as `Authorization: Bearer TOKEN`, on HTTP and WebSocket alike.

- Lists are `{"results": [...], "next": URL or null}`.
- Errors are RFC 9457 problem details with a stable `code`.
- A field or filter that a route does not know gives 400.
- Responses may gain fields, so ignore those that you do not know. None is ever renamed.
- Views, moves, options and breakdowns differ with `game`, and are named for it: `CitiesMove`.
- WebSockets are described under `x-websockets`, where generators of clients skip them.
"""
TAGS = (
    "Playing",
    "History",
    "Replay",
    "Players",
    "Games",
    "Clubs",
    "Leagues",
    "Events",
    "Console",
    "Real tables",
    "Rulings",
    "Account",
    "WebSockets",
)
SECURITY = {
    "token": {"type": "http", "scheme": "bearer", "description": "Made in your settings."},
    "cookie": {
        "type": "apiKey",
        "in": "cookie",
        "name": "sessionid",
        "description": "For the site's own pages, with `X-CSRFToken` to change anything.",
    },
}


def generate() -> Schema:
    components = Components()
    for board in BOARDS.values():
        components.add(each_game.own_schemas(board.game, each_game.published_types(board)))
    games_own = set(components.named)
    document: Schema = Generator(components).get_schema(public=True)
    document["info"] = {"title": "Plaza", "version": "1", "description": INTRODUCTION}
    document["tags"] = [{"name": name} for name in TAGS]
    # Among the paths, each would become a function that cannot work in a generated client.
    document["x-websockets"] = {
        socket.path: {"get": _handshake(socket, components)}
        for route in routing.routes
        if (socket := vars(route.callback.consumer_class).get("schema"))
    }
    document["webhooks"] = {
        topic: {"post": payloads.openapi_operation(topic, components.schema_of(data))}
        for topic, data in payloads.PAYLOADS.items()
    }
    shared = {name: each for name, each in components.named.items() if name not in games_own}
    components.named = {name: components.named[name] for name in games_own}
    components.add(each_game.narrowed(shared, BOARDS))
    for board in BOARDS.values():
        _add_box_and_examples(board, components.named)
    roots = [document[part] for part in ("paths", "x-websockets", "webhooks")]
    named = each_game.reachable(components.named, roots)
    bodies = [op.get("requestBody") for each in document["paths"].values() for op in each.values()]
    for schema in each_game.reachable(named, bodies).values():
        _describe_defaults(schema)
    return document | {"components": {"schemas": named, "securitySchemes": SECURITY}}


@cache
def current() -> Schema:
    """The document, generated once, since it depends on the code alone."""
    with translation.override(None):
        return generate()


def _handshake(socket: messages.SocketSchema, components: Components) -> Schema:
    """A WebSocket, for which OpenAPI has no word, described as its handshake.

    What the server sends is the content of the 101 response. What it takes is `x-client-messages`.
    """
    sent = components.schema_of([*socket.sends, messages.Pong, messages.SocketError])
    return {
        "operationId": socket.operation_id,
        "tags": ["WebSockets"],
        "summary": socket.summary,
        "description": f"{socket.description}\n\n"
        'Messages are JSON. `{"type": "ping"}` is answered with a pong. A socket that cannot be '
        "served gets an error, and closes with 4000 plus the HTTP status.",
        "security": [{"token": ["read"]}, {"cookie": []}, *([] if socket.login_required else [{}])],
        "x-client-messages": components.schema_of([*socket.receives, messages.Ping]),
        "responses": {
            "101": {
                "description": "Each message is one of these.",
                "content": {"application/json": {"schema": sent}},
            },
            "403": {"description": "The `Origin` is another site."},
        },
    } | ({"parameters": socket.parameters} if socket.parameters else {})


def _describe_defaults(schema: Schema) -> None:
    """Puts a body's defaults into words, since openapi-typescript requires a field that has one."""
    for field in schema.get("properties", {}).values():
        if "default" in field:
            default = f"The default is `{json.dumps(field.pop('default'))}`."
            field["description"] = f"{field.get('description', '')} {default}".strip()


def _add_box_and_examples(board: Board, named: dict[str, Schema]) -> None:
    own, summary = schema_prefix(board.slug), named["GameSummary"]
    content = named.get(f"{own}Content", {})
    named[f"{own}Game"] = summary | {
        "properties": summary["properties"] | content.get("properties", {}),
        "required": summary["required"] + content.get("required", []),
    }
    for name, example in examples.of_game(board.game).items():
        named[own + name]["examples"] = [example]
