"""The best that can be done with what a slot holds."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from games.builtin.cities.bots.tastes import Taste
from games.builtin.cities.rules import placing
from games.builtin.cities.rules.city import City
from games.builtin.cities.rules.components import COLOURS, LOT_FEATURES, Item, Tile, turned
from games.builtin.cities.rules.moves import Lay
from games.builtin.cities.rules.spaces import Spaces, areas, each, first


class Layout(NamedTuple):
    city: City
    cost: float = 0
    """Of the discards that it chose."""
    steps: tuple[tuple[Item, Spaces], ...] = ()
    """Each item with its space, or with none for a discard."""


class Plans:
    def __init__(self, city: City, taste: Taste, thrift: float) -> None:
        self.city, self.taste, self.thrift = city, taste, thrift
        self.worth = cache(taste.city)

    def lays(self, tile: Tile) -> dict[Lay, float]:
        faces = [turned(tile, rotation) for rotation in range(4)]
        return {
            Lay(x, y, rotation): self.worth(placing.with_tile(self.city, face, x, y))
            for x, y in placing.tile_spots(self.city.tiled)
            for rotation, face in enumerate(faces)
        }

    def layout(self, items: Sequence[Item], breadth: int = 1) -> Layout:
        """Tries every way to place the items of one kind, and goes on from the best few."""
        layouts = [Layout(self.city)]
        # A colour with no lot of its own has the first call on a wild.
        order = sorted(items, key=lambda item: (self._has_a_lot(item), item))
        for _, alike in groupby(order):
            for item in alike:
                further = [after for layout in layouts for after in self._after(layout, item)]
                further.sort(key=lambda layout: layout.cost)
                layouts = list({layout.city: layout for layout in reversed(further)}.values())
            layouts = sorted(layouts, key=self.value, reverse=True)[:breadth]
        return layouts[0]

    def value(self, layout: Layout) -> float:
        return self.worth(layout.city) - layout.cost

    def _has_a_lot(self, item: Item) -> bool:
        return item in COLOURS and bool(placing.room_for(self.city, item) & ~self.city.wild)

    def _after(self, layout: Layout, item: Item) -> list[Layout]:
        city, cost, steps = layout
        room = placing.room_for(city, item)
        placed = [
            Layout(placing.with_item(city, item, space), cost, (*steps, (item, space)))
            for space in each(_worth_trying(city, item, room))
        ]
        return [*placed, Layout(city, cost + self.thrift if room else cost, (*steps, (item, 0)))]


def _worth_trying(city: City, item: Item, room: Spaces) -> Spaces:
    """One space of an area is as good as another for a feature."""
    if item in COLOURS or item in LOT_FEATURES:
        return room
    return sum(first(area & room) for area in areas(city.park) + areas(city.water))
