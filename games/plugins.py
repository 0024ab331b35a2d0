"""Finds the installed games, which are packages named in the entry point group `plaza.games`.

A game's package is a Django app with the modules `rules`, `bots` and `board`. The settings import
this module, so it needs no Django and imports a game only when asked to.
"""

import re
import tomllib
import traceback
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType
from typing import TypeVar

GROUP = "plaza.games"
SLUG_LENGTH = 30
"""The width of the database columns that name a game."""

_ROOT = Path(__file__).resolve().parents[1]

T = TypeVar("T")


class PluginError(Exception):
    """An installed game cannot be used, so Plaza does not start."""

    def __init__(self, slug: str, problem: str) -> None:
        super().__init__(slug, problem)

    def __str__(self) -> str:
        return "The game {!r} cannot be loaded. Fix or uninstall it: {}".format(*self.args)


def _declared() -> Iterator[tuple[str, str]]:
    for point in entry_points(group=GROUP):
        yield point.name, point.value
    # A checkout need not be installed, and then only its project file has its entry points.
    if (_ROOT / "manage.py").exists():
        project = tomllib.loads((_ROOT / "pyproject.toml").read_text(encoding="utf-8"))
        yield from project["project"]["entry-points"][GROUP].items()


@cache
def packages() -> dict[str, str]:
    """The name of each game's package, by slug."""
    found: dict[str, str] = {}
    for slug, package in _declared():
        if len(slug) > SLUG_LENGTH or not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", slug):
            allowed = f"up to {SLUG_LENGTH} small letters, digits and hyphens"
            raise PluginError(slug, f"its entry point's name must be {allowed}, as in my-game.")
        if not all(part.isidentifier() for part in package.split(".")):
            raise PluginError(slug, f"its entry point must name a package, not {package!r}.")
        if found.setdefault(slug, package) != package:
            raise PluginError(slug, f"both {found[slug]} and {package} use that slug.")
    return found


def module(slug: str, name: str) -> ModuleType:
    """A game's `rules`, `bots` or `board`."""
    path = f"{packages()[slug]}.{name}"
    try:
        return import_module(path)
    except Exception as error:
        raise PluginError(slug, f"importing {path} failed.\n{traceback.format_exc()}") from error


def export(slug: str, name: str, attribute: str, kind: type[T]) -> T:
    """What one of a game's modules must define."""
    source = module(slug, name)
    if not isinstance(value := getattr(source, attribute, None), kind):
        raise PluginError(slug, f"{source.__name__} must define {attribute}, a {kind.__name__}.")
    return value


def folder(slug: str) -> Path:
    """Where a game's package is, with its `static/`, `templates/` and `locale/`."""
    return Path(import_module(packages()[slug]).__path__[0])
