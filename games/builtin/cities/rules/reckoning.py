"""A city's points and progress, each with the spaces behind it."""

from functools import lru_cache

from msgspec import Struct

from games.builtin.cities.rules import notation
from games.builtin.cities.rules.cards import CARDS
from games.builtin.cities.rules.city import City
from games.builtin.cities.rules.components import FEATURES_OF
from games.builtin.cities.rules.objectives import BOARDS
from games.builtin.cities.rules.scoring import AREA_POINTS, featured_areas
from games.builtin.cities.rules.spaces import bounds, cells
from games.sdk import Cell


class Plan(Struct, frozen=True):
    """A city in notation. Its first row begins with the space at `left`, `top`."""

    left: int
    top: int
    rows: tuple[str, ...]

    def read(self) -> City:
        return _read(self)


class CardWorth(Struct, frozen=True):
    id: str
    count: int
    points: int
    cells: tuple[Cell, ...]


class AreaWorth(Struct, frozen=True):
    terrain: str
    features: int
    """How many different ones."""
    points: int
    cells: tuple[Cell, ...]


class Progress(Struct, frozen=True):
    have: int
    cells: tuple[Cell, ...]


@lru_cache(maxsize=1024)
def _read(drawn: Plan) -> City:
    return notation.read(drawn.rows, drawn.left, drawn.top)


@lru_cache(maxsize=1024)
def plan(city: City) -> Plan:
    if not city.tiled:
        return Plan(0, 0, ())
    columns, rows = bounds(city.tiled)
    return Plan(columns.start, rows.start, notation.write(city))


@lru_cache(maxsize=8192)
def card_worth(city: City, card: str) -> CardWorth:
    tally = CARDS[card].measure(city)
    return CardWorth(card, tally.count, tally.count * CARDS[card].points, cells(tally.spaces))


@lru_cache(maxsize=1024)
def area_worths(city: City) -> tuple[AreaWorth, ...]:
    return tuple(
        AreaWorth(terrain, different, AREA_POINTS[different], cells(area))
        for terrain in FEATURES_OF
        for area, different in featured_areas(city, terrain)
    )


@lru_cache(maxsize=1024)
def progress(city: City, board: str) -> tuple[Progress, ...]:
    tallies = [objective.measure(city) for objective in BOARDS[board]]
    return tuple(Progress(tally.count, cells(tally.spaces)) for tally in tallies)
