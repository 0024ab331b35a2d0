"""The cards and objectives in words. Their numbers come from the rules."""

from collections.abc import Sequence
from typing import TypedDict

import msgspec
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from games.builtin.cities.rules import GAME, components
from games.builtin.cities.rules.cards import CARDS
from games.builtin.cities.rules.measures import Measure
from games.builtin.cities.rules.objectives import BOARDS, ring_values
from games.builtin.cities.rules.scoring import AREA_POINTS, MONUMENT_POINTS

BOARD_NAMES = {
    "new-york": _("New York"),
    "sydney": _("Sydney"),
    "venice": _("Venice"),
    "mexico-city": _("Mexico City"),
    "rio-de-janeiro": _("Rio de Janeiro"),
    "barcelona": _("Barcelona"),
    "lisbon": _("Lisbon"),
    "buenos-aires": _("Buenos Aires"),
}

# What a card's points are earned for.
_PER = {
    "red-buildings": _("red building"),
    "yellow-buildings": _("yellow building"),
    "green-buildings": _("green building"),
    "blue-buildings": _("blue building"),
    "red-pieces": _("red piece"),
    "yellow-pieces": _("yellow piece"),
    "green-pieces": _("green piece"),
    "blue-pieces": _("blue piece"),
    "red-height-2": _("red building exactly 2 high"),
    "yellow-height-2": _("yellow building exactly 2 high"),
    "green-height-2": _("green building exactly 2 high"),
    "blue-height-2": _("blue building exactly 2 high"),
    "red-towers": _("red building 3 or 4 high"),
    "yellow-towers": _("yellow building 3 or 4 high"),
    "green-towers": _("green building 3 or 4 high"),
    "blue-towers": _("blue building 3 or 4 high"),
    "height-1": _("building exactly 1 high"),
    "height-2": _("building exactly 2 high"),
    "height-3": _("building exactly 3 high"),
    "height-4": _("building 4 high"),
    "beside-water": _("building beside water"),
    "beside-park": _("building beside park"),
    "water-features": _("feature on water"),
    "park-features": _("feature in a park"),
    "largest-water": _("space of your largest water area"),
    "largest-park": _("space of your largest park area"),
    "water-areas": _("separate water area"),
    "park-areas": _("separate park area"),
    "four-colours-a": _("set of buildings in all four colours"),
    "four-colours-b": _("set of buildings in all four colours"),
    "three-heights": _("set of buildings 1, 2 and 3 high"),
    "largest-group": _("building in your largest adjacent group"),
}

_OBJECTIVES = {
    "great-park": (_("Great park"), _("A park area of %(need)d spaces")),
    "skyline": (_("Skyline"), _("%(need)d buildings at least 3 high")),
    "avenue": (_("Avenue"), _("A line of %(need)d buildings at least 2 high")),
    "harbour": (_("Harbour"), _("A water area of %(need)d spaces")),
    "waterfront": (_("Waterfront"), _("%(need)d buildings of each height beside water")),
    "busy-bay": (_("Busy bay"), _("A water area with %(need)d different features")),
    "grand-canal": (
        _("Grand canal"),
        _("A water area that spans %(need)d rows and %(need)d columns"),
    ),
    "bridges": (_("Bridges"), _("%(need)d water spaces with buildings on two opposite sides")),
    "lagoons": (_("Lagoons"), _("%(need)d water areas with a feature")),
    "low-rise": (_("Low rise"), _("%(need)d buildings exactly 1 high")),
    "heritage": (_("Heritage"), _("%(need)d monuments")),
    "pleasure-garden": (_("Pleasure garden"), _("A park area with %(need)d different features")),
    "carnival": (_("Carnival"), _("%(need)d buildings, no two alike in both colour and height")),
    "fine-views": (_("Fine views"), _("%(need)d buildings, each beside both park and water")),
    "room-to-grow": (_("Room to grow"), _("%(need)d empty lots, counting up to 2 of each colour")),
    "city-block": (_("City block"), _("A block of buildings, 2 by 5")),
    "even-roofs": (_("Even roofs"), _("%(need)d buildings exactly 2 high")),
    "squares": (_("Squares"), _("%(need)d park areas with a feature")),
    "hillside": (_("Hillside"), _("A line of buildings exactly 2, 3, 4, 3 and 2 high, in order")),
    "old-quarter": (_("Old quarter"), _("%(need)d adjacent lots of one colour, built on or not")),
    "landmark": (_("Landmark"), _("%(need)d monuments, each beside both water and a building")),
    "high-rise": (_("High rise"), _("%(need)d buildings 4 high")),
    "painted-square": (
        _("Painted square"),
        _("Buildings at least 3 high, in all colours, beside one park area"),
    ),
    "gardens": (_("Gardens"), _("%(need)d features in parks")),
}


def _card_text(card: str) -> str:
    return _("%(points)d per %(per)s") % {"points": CARDS[card].points, "per": _PER[card]}


CARD_TEXTS = {card: lazy(_card_text, str)(card) for card in CARDS}
OBJECTIVE_NAMES = {objective: name for objective, (name, _text) in _OBJECTIVES.items()}


class CardFace(TypedDict):
    id: str
    points: int
    """For each that its measure counts."""
    measure: Measure
    per: str
    text: str


class ObjectiveFace(TypedDict):
    id: str
    need: int
    measure: Measure
    name: str
    text: str


class CityBoard(TypedDict):
    id: str
    name: str
    objectives: list[ObjectiveFace]


class Content(TypedDict):
    cards: list[CardFace]
    boards: list[CityBoard]
    ring_values: dict[str, tuple[int, ...]]
    """By the number of seats: what an objective pays those who reach it, in order."""
    area_points: Sequence[int]
    monument_points: int
    tiles: Sequence[str]
    starting_tiles: Sequence[str]
    features: dict[str, dict[str, int]]
    """How many there are of each, by the kind of space that they stand on."""


def content() -> Content:
    return {
        "cards": [
            msgspec.to_builtins(card)
            | {
                "per": str(_PER[card.id]),
                "text": _card_text(card.id),
            }
            for card in CARDS.values()
        ],
        "boards": [
            {
                "id": board,
                "name": str(BOARD_NAMES[board]),
                "objectives": [
                    msgspec.to_builtins(objective)
                    | {
                        "name": str(_OBJECTIVES[objective.id][0]),
                        "text": _OBJECTIVES[objective.id][1] % {"need": objective.need},
                    }
                    for objective in objectives
                ],
            }
            for board, objectives in BOARDS.items()
        ],
        "ring_values": {str(seats): ring_values(seats) for seats in GAME.seats},
        "area_points": AREA_POINTS[1:],
        "monument_points": MONUMENT_POINTS,
        "tiles": components.TILES,
        "starting_tiles": components.STARTING_TILES,
        "features": {
            "park": components.PARK_FEATURES,
            "water": components.WATER_FEATURES,
            "lot": components.LOT_FEATURES,
        },
    }
