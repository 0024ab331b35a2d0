"""Cities as text: rows from the top, each of spaces such as `R2 w:ship p Gm B* .`."""

from collections import defaultdict
from collections.abc import Sequence

from games.builtin.cities.rules.city import FLOORS, City
from games.builtin.cities.rules.components import FEATURES_OF, GROUNDS, LOTS
from games.builtin.cities.rules.spaces import FIRST, SIDE, Spaces, at, bounds
from games.sdk import BadNotation

NO_TILE = "."

_ON_A_LOT = {"m": ("monument",), "*": ("wild",)} | {str(n): FLOORS[:n] for n in range(5)}
_LAYERS: dict[str, tuple[str, ...]] = {
    NO_TILE: (),
    **{a + b: (LOTS[a], *layers) for a in LOTS for b, layers in _ON_A_LOT.items()},
    **{a: (GROUNDS[a],) for a in "wp"},
    **{f"{a}:{f}": (GROUNDS[a], f) for a in "wp" for f in FEATURES_OF[GROUNDS[a]]},
}
_IN_ANY_CASE = {word.lower(): layers for word, layers in _LAYERS.items()}
_WORDS = {layers: word for word, layers in _LAYERS.items()}


def read(rows: Sequence[str], left: int = FIRST, top: int = FIRST) -> City:
    """Any grid up to 10x10, buildable or not. Letter case does not matter."""
    if len(rows) > SIDE:
        raise BadNotation("too_many_rows", rows=len(rows), most=SIDE)
    layers: dict[str, Spaces] = defaultdict(int)
    for y, row in enumerate(rows):
        words = row.split()
        if len(words) > SIDE:
            raise BadNotation("row_too_long", row=y + 1, spaces=len(words), most=SIDE)
        if len(words) != len(rows[0].split()) or not words:
            raise BadNotation("uneven_row", row=y + 1)
        for x, word in enumerate(words):
            if word.lower() not in _IN_ANY_CASE:
                raise BadNotation("unknown_space", row=y + 1, word=ascii(word[:20]))
            for layer in _IN_ANY_CASE[word.lower()]:
                layers[layer] |= at(left + x, top + y)
    return City(**layers)


def write(city: City) -> tuple[str, ...]:
    """The smallest box that holds the city."""
    if not city.tiled:
        return ()
    layers = [(name, getattr(city, name)) for name in city.__struct_fields__]

    def word(space: Spaces) -> str:
        return _WORDS[tuple([name for name, spaces in layers if spaces & space])]

    columns, rows = bounds(city.tiled)
    return tuple(" ".join(word(at(x, y)) for x in columns) for y in rows)
