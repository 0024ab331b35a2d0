"""The 8 city boards and their objectives.

docs/engineers/tuning.md says how the numbers were tuned.
"""

from msgspec import Struct

from games.builtin.cities.rules.components import COLOURS, FEATURES_OF
from games.builtin.cities.rules.measures import (
    HEIGHTS,
    Areas,
    Count,
    EmptyColours,
    Largest,
    Line,
    LotGroup,
    Measure,
    Pattern,
    Sets,
    Span,
    Unalike,
    Variety,
)


class Objective(Struct, frozen=True):
    id: str
    need: int
    measure: Measure


BOARDS: dict[str, tuple[Objective, Objective, Objective]] = {
    "new-york": (
        Objective("great-park", 10, Largest("park")),
        Objective("skyline", 6, Count("at_least_3")),
        Objective("avenue", 6, Line("at_least_2")),
    ),
    "sydney": (
        Objective("harbour", 10, Largest("water")),
        Objective("waterfront", 2, Sets(tuple(f"{h} by_water" for h in HEIGHTS))),
        Objective("busy-bay", 4, Variety(FEATURES_OF["water"], around="water")),
    ),
    "venice": (
        Objective("grand-canal", 5, Span("water")),
        Objective("bridges", 6, Count("water between_buildings")),
        Objective("lagoons", 7, Areas("water", holding="feature")),
    ),
    "mexico-city": (
        Objective("low-rise", 10, Count("height_1")),
        Objective("heritage", 4, Count("monument")),
        Objective("pleasure-garden", 4, Variety(FEATURES_OF["park"], around="park")),
    ),
    "rio-de-janeiro": (
        Objective("carnival", 10, Unalike()),
        Objective("fine-views", 12, Count("building by_park by_water")),
        Objective("room-to-grow", 6, EmptyColours(most=2)),
    ),
    "barcelona": (
        Objective("city-block", 10, Pattern((("building",) * 5,) * 2)),
        Objective("even-roofs", 9, Count("height_2")),
        Objective("squares", 7, Areas("park", holding="feature")),
    ),
    "lisbon": (
        Objective("hillside", 5, Pattern((tuple(f"height_{n}" for n in (2, 3, 4, 3, 2)),))),
        Objective("old-quarter", 7, LotGroup()),
        Objective("landmark", 4, Count("monument by_water by_building")),
    ),
    "buenos-aires": (
        Objective("high-rise", 4, Count("height_4")),
        Objective("painted-square", 4, Variety(tuple(f"{c} at_least_3" for c in COLOURS), "park")),
        Objective("gardens", 7, Count("park feature")),
    ),
}


def ring_values(seats: int) -> tuple[int, ...]:
    """What an objective pays, in the order that it is reached."""
    return (8, 3) if seats == 2 else (8, 5, 3)
