"""A city as its builder sees it: what could still be built, and where it could still grow."""

from functools import cache, lru_cache

from games.builtin.cities.rules.city import City
from games.builtin.cities.rules.components import COLOURS
from games.builtin.cities.rules.placing import LONGEST_SIDE
from games.builtin.cities.rules.spaces import COLUMN, DOWN, FIRST, ROW, SIDE, Spaces, beside, bounds

Heights = tuple[int, ...]
"""How many lots there are of each height, from 0 to 4."""

_HEIGHTS_OF = {
    "building": range(1, 5),
    "at_least_2": range(2, 5),
    "at_least_3": range(3, 5),
    **{f"height_{n}": range(n, n + 1) for n in range(1, 5)},
}


class Site:
    __slots__ = ("city", "edge", "levels", "lots", "room")

    def __init__(self, city: City) -> None:
        self.city = city
        lots = city.lot
        self.room, self.edge = _room(lots | city.water | city.park)
        self.lots = lots & ~city.monument
        self.levels = (
            self.lots ^ city.building,
            city.building ^ city.at_least_2,
            city.at_least_2 ^ city.at_least_3,
            city.at_least_3 ^ city.height_4,
            city.height_4,
        )

    def lots_in(self, layers: str) -> Spaces:
        """A wild counts for any colour."""
        if layers in COLOURS:
            own: Spaces = getattr(self.city, layers)
            return own & self.lots | self.city.wild
        return self.city.where(layers) & self.lots if layers else self.lots

    def heights(self, spaces: Spaces) -> Heights:
        empty, one, two, three, four = self.levels
        return (
            (empty & spaces).bit_count(),
            (one & spaces).bit_count(),
            (two & spaces).bit_count(),
            (three & spaces).bit_count(),
            (four & spaces).bit_count(),
        )


@cache
def buildings_of(layers: str) -> tuple[str, range] | None:
    """Splits `red height_2` into where and how high. None if it does not name buildings."""
    words = layers.split()
    for word in words:
        if word in _HEIGHTS_OF:
            return " ".join(other for other in words if other != word), _HEIGHTS_OF[word]
    return None


@lru_cache(maxsize=4096)
def _room(tiled: Spaces) -> tuple[Spaces, Spaces]:
    """The spaces that later tiles could cover, and the city's own spaces beside those."""
    if not tiled:
        return 0, 0
    columns, rows = map(_reach, bounds(tiled))
    box = sum(COLUMN << x - FIRST for x in columns) & sum(ROW << DOWN * (y - FIRST) for y in rows)
    room = box & ~tiled
    return room, beside(room) & tiled


def _reach(taken: range) -> range:
    return range(
        max(taken.stop - LONGEST_SIDE, FIRST), min(taken.start + LONGEST_SIDE, FIRST + SIDE)
    )
