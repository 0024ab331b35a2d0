"""The 8 city boards and their objectives. docs/cities.md says how the numbers were tuned."""

from msgspec import Struct

from games.rules.cities.components import COLOURS, FEATURES_OF
from games.rules.cities.measures import (
    HEIGHTS,
    Areas,
    Count,
    EmptyColours,
    Largest,
    Line,
    LotGroup,
    Measure,
    Pattern,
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
        Objective("great-park", 6, Largest("park")),
        Objective("skyline", 4, Count("at_least_3")),
        Objective("avenue", 4, Line("building")),
    ),
    "sydney": (
        Objective("harbour", 7, Largest("water")),
        Objective("waterfront", 4, Variety(tuple(f"{h} by_water" for h in HEIGHTS))),
        Objective("busy-bay", 3, Variety(FEATURES_OF["water"], around="water")),
    ),
    "venice": (
        Objective("grand-canal", 6, Span("water")),
        Objective("bridges", 2, Count("water between_buildings")),
        Objective("lagoons", 3, Areas("water", holding="feature")),
    ),
    "mexico-city": (
        Objective("low-rise", 7, Count("height_1")),
        Objective("heritage", 2, Count("monument")),
        Objective("pleasure-garden", 3, Variety(FEATURES_OF["park"], around="park")),
    ),
    "rio-de-janeiro": (
        Objective("carnival", 4, Unalike()),
        Objective("fine-views", 6, Count("building by_park by_water")),
        Objective("room-to-grow", 4, EmptyColours()),
    ),
    "barcelona": (
        Objective("city-block", 4, Pattern((("building", "building"), ("building", "building")))),
        Objective("even-roofs", 5, Count("height_2")),
        Objective("squares", 3, Areas("park", holding="feature")),
    ),
    "lisbon": (
        Objective("hillside", 3, Pattern((HEIGHTS[:3],))),
        Objective("old-quarter", 3, LotGroup()),
        Objective("landmark", 1, Count("monument by_water by_building")),
    ),
    "buenos-aires": (
        Objective("high-rise", 3, Count("height_4")),
        Objective("painted-square", 4, Variety(tuple(f"{c} building" for c in COLOURS), "park")),
        Objective("gardens", 4, Variety(FEATURES_OF["park"])),
    ),
}


def ring_values(seats: int) -> tuple[int, ...]:
    """What an objective pays, in the order that it is reached."""
    return (8, 3) if seats == 2 else (8, 5, 3)
