"""Dealing the tiles, and laying out the first five."""

from typing import Annotated

from msgspec import Meta, Struct

from games.builtin.link_city.rules.city import Place
from games.builtin.link_city.rules.moves import CONES
from games.builtin.link_city.rules.places import BONUSES, CITY_HALL, LOCATIONS
from games.builtin.link_city.rules.state import ROUNDS, Guess, State
from games.sdk import neighbours, shuffled

FEWEST_WORDS = 2 * (4 + ROUNDS * len(CONES))
MOST_WORDS = 500
LONGEST_WORD = 30

Word = Annotated[str, Meta(min_length=1, max_length=LONGEST_WORD)]
Pack = Annotated[tuple[Word, ...], Meta(min_length=FEWEST_WORDS, max_length=MOST_WORDS)]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    words: Pack | None = None
    """Names to play with in place of ours. Each two in a row are the sides of one tile."""

    def __post_init__(self) -> None:
        if self.words and len(set(self.words)) < len(self.words):
            raise ValueError("A word is repeated")


def start(seed: bytes, seats: int, options: Options) -> State:
    words = options.words or LOCATIONS
    stack = shuffled(seed, "locations", zip(words[::2], words[1::2], strict=False))
    over = shuffled(seed, "sides", [False, True] * len(stack))
    tiles = tuple((b, a) if turn else (a, b) for (a, b), turn in zip(stack, over, strict=False))
    first = zip(tiles, neighbours((0, 0)), strict=False)
    return State(
        city=(
            Place(CITY_HALL, 0, 0, "hall"),
            *(Place(face, x, y, "start") for (face, _), (x, y) in first),
        ),
        draws=tuple(tiles[4 * n : 4 * n + 4] for n in range(1, ROUNDS + 1)),
        bonuses=shuffled(seed, "bonuses", BONUSES),
        guesses=(Guess(),) * seats,
    )
