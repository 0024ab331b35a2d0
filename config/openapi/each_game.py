"""Each game's own types, under its own name, and the shapes that differ with them."""

from collections.abc import Iterable
from typing import Any, get_type_hints

from config.openapi.components import REFS, Schema, ref, renamed, schemas_of
from games.boards.board import Board
from games.rules.protocol import Game
from games.rules.replay import Forfeit
from games.schemas import schema_prefix

PARTS = ("View", "Move", "Options", "Breakdown", "LoggedMove")


def published_types(board: Board) -> dict[str, object]:
    """What a game's own routes take and give, read from the functions behind them."""
    types = {} if board.content is dict else {"Content": get_type_hints(board.content)["return"]}
    if board.calculator:
        hints = get_type_hints(board.calculator)
        types |= {"Question": hints["question"], "Answer": hints["return"]}
    return types


def own_schemas(game: Game, more: dict[str, Any]) -> dict[str, Schema]:
    """`CitiesView`, `CitiesMove` and so on. Each admits every version of the rules."""
    own = schema_prefix(game.slug)
    parts = [
        *more.items(),
        *(
            (part, shape)
            for rules in game.versions.values()
            for part, shape in (
                ("View", rules.view_type),
                ("Move", rules.move_type),
                ("Options", rules.options_type),
                ("Breakdown", rules.breakdown_type),
                ("LoggedMove", rules.move_type | Forfeit),
            )
        ),
    ]
    found, named = schemas_of((shape for _, shape in parts), own)
    for part in dict(parts):
        kinds = [each for (name, _), each in zip(parts, found, strict=True) if name == part]
        kinds = [each for n, each in enumerate(kinds) if each not in kinds[:n]]
        if kinds != [ref(own + part)]:
            assert own + part not in named, f"{game.slug} has another type called {part}."
            named[own + part] = kinds[0] if len(kinds) == 1 else {"anyOf": kinds}
    return named


def narrowed(shared: dict[str, Schema], slugs: Iterable[str]) -> dict[str, Schema]:
    """A shape with a `game` and a part that depends on it becomes one shape for each game."""
    prefixes = {slug: schema_prefix(slug) for slug in slugs}
    wild = {f"Any{part}": part for part in PARTS}
    result: dict[str, Schema] = shared | {
        name: {"anyOf": [ref(own + part) for own in prefixes.values()]}
        for name, part in wild.items()
    }
    varying = dict(wild)
    while more := [n for n in shared if n not in varying and _mentions(shared[n]) & set(varying)]:
        varying |= {name: name for name in more}

    def specialise(name: str, slug: str) -> str:
        if name not in varying:
            return name
        own = prefixes[slug] + varying[name]
        if name not in wild:
            result[own] = renamed(shared[name], lambda inner: specialise(inner, slug))
            if "game" in result[own].get("properties", ()):
                result[own]["properties"]["game"] = {"type": "string", "const": slug}
        return own

    for name, schema in shared.items():
        if name in varying and "game" in schema.get("properties", ()):
            mapping = {slug: REFS + specialise(name, slug) for slug in prefixes}
            result[name] = {
                "description": schema.get("description", "One shape for each game."),
                "oneOf": [{"$ref": each} for each in mapping.values()],
                "discriminator": {"propertyName": "game", "mapping": mapping},
            }
    return result


def reachable(named: dict[str, Schema], roots: Any) -> dict[str, Schema]:
    wanted = fresh = _mentions(roots)
    while fresh := _mentions([named[name] for name in fresh]) - wanted:
        wanted = wanted | fresh
    return {name: named[name] for name in sorted(wanted)}


def _mentions(node: Any) -> set[str]:
    names: set[str] = set()

    def note(name: str) -> str:
        names.add(name)
        return name

    renamed(node, note)
    return names
