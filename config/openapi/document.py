"""The whole document."""

from functools import cache

from django.utils import translation

from config.openapi import each_game, examples, sockets, webhooks
from config.openapi.components import Schema
from config.openapi.inspector import Generator
from config.openapi.reading import published_types
from config.openapi.routes import SECTIONS
from games.boards.board import Board
from games.boards.registry import BOARDS

INTRODUCTION = """\
Play, organise, and read everything that is public on Plaza. Reading needs no account. To act, make
a token in your settings and send it as `Authorization: Bearer TOKEN`, on HTTP and WebSocket alike.

- Lists are `{"results": [...], "next": URL or null}`.
- Errors are RFC 9457 problem details with a stable `code`.
- A field or filter that a route does not know gives 400.
- Answers may gain fields, so ignore those that you do not know. None is ever renamed.
- Views, moves, options and breakdowns differ with `game`, and are named for it: `CitiesMove`.
"""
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
    generator = Generator()
    document: Schema = generator.get_schema(public=True)
    shapes = generator.shapes
    document["info"] = {"title": "Plaza", "version": "1", "description": INTRODUCTION}
    document["tags"] = [{"name": name} for name in SECTIONS]
    document["paths"] |= sockets.paths(shapes)
    document["webhooks"] = webhooks.requests(shapes)
    shapes.named = each_game.narrowed(shapes.named, BOARDS)
    for board in BOARDS.values():
        shapes.add(each_game.own_schemas(board.game, published_types(board)))
        _finish(board, shapes.named)
    named = each_game.reachable(shapes.named, [document["paths"], document["webhooks"]])
    return document | {"components": {"schemas": named, "securitySchemes": SECURITY}}


@cache
def current() -> Schema:
    """It depends on the code alone."""
    with translation.override(None):
        return generate()


def _finish(board: Board, named: dict[str, Schema]) -> None:
    own, summary = each_game.prefix(board.slug), named["GameSummary"]
    content = named.get(f"{own}Content", {})
    named[f"{own}Game"] = summary | {
        "properties": summary["properties"] | content.get("properties", {}),
        "required": summary["required"] + content.get("required", []),
    }
    for name, example in examples.of_game(board.game).items():
        named[own + name]["examples"] = [example]
