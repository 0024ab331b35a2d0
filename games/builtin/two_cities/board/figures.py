"""The game's own statistics."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext_lazy as _

from games.builtin.two_cities.board.recap import CATEGORIES
from games.builtin.two_cities.rules.tiles import FACTORY, HOUSE, OFFICE, PARK, SHOP, TAVERNS
from games.sdk.board import Figure

_LETTERS = {
    "shops": SHOP,
    "factories": FACTORY,
    "taverns": TAVERNS,
    "offices": OFFICE,
    "parks": PARK,
    "houses": HOUSE,
}


def _counts(breakdown: Any) -> Iterator[tuple[str, int]]:
    for city in breakdown["cities"]:
        for kind, letters in _LETTERS.items():
            yield kind, sum(map(city["grid"].count, letters))


def _worth(breakdown: Any) -> Iterator[tuple[str, float]]:
    """One value for each building, so that a city with many of a kind weighs more."""
    for city in breakdown["cities"]:
        for kind, letters in _LETTERS.items():
            count = sum(map(city["grid"].count, letters))
            yield from ((kind, city[kind] / count) for _building in range(count))


FIGURES = (
    Figure(
        "tiles",
        _("What a tile is worth"),
        CATEGORIES.names,
        _worth,
        description=_("The points of each kind of building, divided by how many were built."),
        ranked=True,
    ),
    Figure("buildings", _("Buildings in a city"), CATEGORIES.names, _counts),
)
