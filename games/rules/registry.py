"""The games that Plaza offers."""

from importlib import import_module
from types import ModuleType

from games.rules.protocol import Game

SLUGS = ("two-cities", "cities", "link-city")


def package(parent: str, slug: str) -> ModuleType:
    """A game's own package under `games.rules`, `games.bots` or `games.boards`."""
    return import_module(f"{parent}.{slug.replace('-', '_')}")


GAMES: dict[str, Game] = {slug: package("games.rules", slug).GAME for slug in SLUGS}
