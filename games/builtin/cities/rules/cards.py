"""The 32 scoring cards.

Their content is our own: docs/engineers/tuning.md says how it was tuned.
"""

from msgspec import Struct

from games.builtin.cities.rules.components import COLOURS
from games.builtin.cities.rules.measures import (
    HEIGHTS,
    Areas,
    Count,
    Largest,
    Measure,
    Pieces,
    Sets,
)

_TERRAINS = ("water", "park")


class Card(Struct, frozen=True):
    id: str
    points: int
    """For each that its measure counts."""
    measure: Measure


_DECK = (
    *(Card(f"{c}-buildings", 2, Count(f"{c} building")) for c in COLOURS),
    *(Card(f"{c}-pieces", 1, Pieces(c)) for c in COLOURS),
    *(Card(f"{c}-height-2", 4, Count(f"{c} height_2")) for c in COLOURS),
    *(Card(f"{c}-towers", 5, Count(f"{c} at_least_3")) for c in COLOURS),
    Card("height-1", 1, Count("height_1")),
    Card("height-2", 2, Count("height_2")),
    Card("height-3", 3, Count("height_3")),
    Card("height-4", 4, Count("height_4")),
    *(Card(f"beside-{t}", 1, Count(f"building by_{t}")) for t in _TERRAINS),
    *(Card(f"{t}-features", 1, Count(f"{t} feature")) for t in _TERRAINS),
    *(Card(f"largest-{t}", 1, Largest(t)) for t in _TERRAINS),
    *(Card(f"{t}-areas", 1, Areas(t)) for t in _TERRAINS),
    *(Card(f"four-colours-{n}", 3, Sets(tuple(f"{c} building" for c in COLOURS))) for n in "ab"),
    Card("three-heights", 4, Sets(HEIGHTS[:3])),
    Card("largest-group", 1, Largest("building")),
)

CARDS = {card.id: card for card in _DECK}
