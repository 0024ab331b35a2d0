"""What a city is worth, and why."""

from collections.abc import Iterable

from msgspec import Struct

from games.builtin.cities.rules.cards import CARDS
from games.builtin.cities.rules.city import City
from games.builtin.cities.rules.components import FEATURES_OF
from games.builtin.cities.rules.spaces import Spaces, areas

AREA_POINTS = (0, 1, 3, 6, 10)
MONUMENT_POINTS = 2


class Score(Struct, frozen=True):
    rings: int
    parks: int
    water: int
    monuments: int
    cards: int
    total: int


def score(city: City, cards: Iterable[str] = (), rings: int = 0) -> Score:
    parts = (
        rings,
        terrain_points(city, "park"),
        terrain_points(city, "water"),
        MONUMENT_POINTS * city.monument.bit_count(),
        sum(card_points(city, card) for card in cards),
    )
    return Score(*parts, total=sum(parts))


def card_points(city: City, card: str) -> int:
    return CARDS[card].points * CARDS[card].measure(city).count


def terrain_points(city: City, terrain: str) -> int:
    return sum(AREA_POINTS[different] for _, different in featured_areas(city, terrain))


def featured_areas(city: City, terrain: str) -> list[tuple[Spaces, int]]:
    """Each area that has features, with how many different ones."""
    kinds: list[Spaces] = [getattr(city, feature) for feature in FEATURES_OF[terrain]]
    featured = sum(kinds)
    return [
        (area, len([kind for kind in kinds if kind & area]))
        for area in areas(getattr(city, terrain))
        if area & featured
    ]
