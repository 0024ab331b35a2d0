"""A city, as layers of spaces. Cards and objectives name these layers."""

from collections.abc import Callable
from functools import cache
from operator import attrgetter

from msgspec import Struct

from games.builtin.cities.rules.spaces import DOWN, EVERYWHERE, RIGHT, Spaces, beside

FLOORS = ("building", "at_least_2", "at_least_3", "height_4")


class City(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    water: Spaces = 0
    park: Spaces = 0
    # Lots, whatever is on them. A wild gives its lot the colour of the first piece.
    red: Spaces = 0
    yellow: Spaces = 0
    green: Spaces = 0
    blue: Spaces = 0

    building: Spaces = 0
    at_least_2: Spaces = 0
    at_least_3: Spaces = 0
    height_4: Spaces = 0

    monument: Spaces = 0
    wild: Spaces = 0
    """Only while it is unbuilt."""
    tree: Spaces = 0
    fountain: Spaces = 0
    carousel: Spaces = 0
    kiosk: Spaces = 0
    sailboat: Spaces = 0
    ship: Spaces = 0
    dolphins: Spaces = 0
    lighthouse: Spaces = 0

    def where(self, layers: str) -> Spaces:
        """The spaces that are in all of the named layers, as in `red height_2`."""
        found = EVERYWHERE
        for layer in _getters(layers):
            found &= layer(self)
        return found

    def height(self, space: Spaces) -> int:
        return sum(bool(getattr(self, floor) & space) for floor in FLOORS)

    @property
    def lot(self) -> Spaces:
        return self.red | self.yellow | self.green | self.blue

    @property
    def tiled(self) -> Spaces:
        return self.lot | self.water | self.park

    @property
    def empty(self) -> Spaces:
        """Lots with nothing at all on them."""
        return self.lot & ~(self.building | self.monument | self.wild)

    @property
    def feature(self) -> Spaces:
        """On park and water."""
        on_park = self.tree | self.fountain | self.carousel | self.kiosk
        return on_park | self.sailboat | self.ship | self.dolphins | self.lighthouse

    @property
    def height_1(self) -> Spaces:
        return self.building ^ self.at_least_2

    @property
    def height_2(self) -> Spaces:
        return self.at_least_2 ^ self.at_least_3

    @property
    def height_3(self) -> Spaces:
        return self.at_least_3 ^ self.height_4

    @property
    def by_water(self) -> Spaces:
        return beside(self.water)

    @property
    def by_park(self) -> Spaces:
        return beside(self.park)

    @property
    def by_building(self) -> Spaces:
        return beside(self.building)

    @property
    def between_buildings(self) -> Spaces:
        built = self.building
        return built << RIGHT & built >> RIGHT | built << DOWN & built >> DOWN


@cache
def _getters(layers: str) -> tuple[Callable[[City], Spaces], ...]:
    return tuple(map(attrgetter, layers.split()))
