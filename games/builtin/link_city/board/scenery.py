import textwrap
from typing import Any

from games.builtin.link_city.board.content import called
from games.builtin.link_city.board.icons import DRAWN, EMOJI
from games.builtin.link_city.rules.city import Place, beside, trees
from games.builtin.link_city.rules.state import State
from games.sdk.board import Scenery, Sight

_TINTS = ("#ffb3a1", "#ffc985", "#ffe27a", "#97e0c0", "#98d1f7", "#cfb8f7", "#f9b4d4")
_GROUNDS = {"hall": "#ad3d1a", "bonus": "#17606f", "miss": "#e9e5de"}


def sights(state: State) -> list[Sight]:
    city = state.city
    pairs = [(a, b) for a in city for b in beside(city, a.cell) if a.cell < b.cell]
    parts = {
        "places": [_place(place) for place in city],
        "trees": [((a.x + b.x) * 50, (a.y + b.y) * 50) for a, b in pairs],
    }
    return [Sight(range(len(state.guesses)), trees(city), [place.cell for place in city], parts)]


def _place(place: Place) -> dict[str, Any]:
    name = place.name
    # The tint that `pieces.js` gives it on the board.
    tint = sum(ord(letter) * 3**n for n, letter in enumerate(reversed(name))) % len(_TINTS)
    # Smaller letters keep a long word whole.
    letters = min(20, max(12, *map(len, called(name).replace("-", "- ").split())))
    lines = textwrap.wrap(called(name), letters, max_lines=2, placeholder="…")
    return {
        "x": place.x * 100,
        "y": place.y * 100,
        "icon": DRAWN.get(name) or EMOJI.get(name, "signpost"),
        "ground": _GROUNDS.get(place.kind, _TINTS[tint]),
        "size": 14 * 12 // letters,
        "dark": place.kind in ("hall", "bonus"),
        "lines": [(line, 87 - 7 * len(lines) + 14 * n) for n, line in enumerate(lines)],
    }


SCENERY = Scenery(["art.svg", "icons/fluent-emoji.svg"], sights)
