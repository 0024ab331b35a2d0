from collections.abc import Iterator
from itertools import product
from typing import Any

from games.builtin.cities.rules.city import City
from games.builtin.cities.rules.components import COLOURS, FEATURES, GROUNDS
from games.builtin.cities.rules.spaces import Spaces, at, cells
from games.builtin.cities.rules.state import State
from games.builtin.cities.rules.view import totals
from games.sdk.board import Scenery, Sight

FLOOR = 16


def sights(state: State) -> list[Sight]:
    return [
        Sight([seat], total, list(cells(own.city.tiled)), _parts(own.city))
        for seat, (own, total) in enumerate(zip(state.seats, totals(state), strict=True))
    ]


def _parts(city: City) -> dict[str, Any]:
    from_the_back = sorted(cells(city.tiled), key=lambda cell: cell[::-1])
    return {
        "land": {
            "paving": list(_patches(city.tiled, inset=-3)),
            "water": list(_patches(city.water, inset=8)),
            "park": list(_patches(city.park, inset=8)),
        },
        "spaces": [_space(city, x, y) for x, y in from_the_back],
    }


def _patches(spaces: Spaces, inset: int) -> Iterator[tuple[int, int, int, int]]:
    """Rectangles that overlap wherever spaces touch, so that rounded they make one lake or lawn."""
    inside = set(cells(spaces))
    for (x, y), width, height in product(sorted(inside), (1, 2), (1, 2)):
        if inside.issuperset(product(range(x, x + width), range(y, y + height))):
            yield (
                x * 100 + inset,
                y * 100 + inset,
                width * 100 - 2 * inset,
                height * 100 - 2 * inset,
            )


def _space(city: City, x: int, y: int) -> dict[str, Any]:
    space = at(x, y)
    ground = next(name for name in GROUNDS.values() if getattr(city, name) & space)
    return {
        "x": x * 100,
        "y": y * 100,
        "ground": ground,
        "lot": ground in COLOURS,
        "item": next((name for name in FEATURES if getattr(city, name) & space), None),
        "floors": [-FLOOR * floor for floor in range(city.height(space))],
    }


SCENERY = Scenery(["art.svg"], sights)
