"""The four rows that seats take from, dealt for every round before play begins."""

from itertools import islice
from typing import Literal

from games.builtin.cities.rules.cards import CARDS
from games.builtin.cities.rules.components import FEATURES, PIECES, TILES
from games.sdk import shuffled

Row = Literal["cards", "tiles", "features", "pieces"]
Slot = tuple[str, ...]
Market = dict[Row, tuple[Slot, ...]]

SLOTS = 4

LAYOUT: dict[Row, tuple[tuple[int, int], ...]] = {
    "cards": ((1, 0), (1, 0), (1, 0), (0, 1)),
    "tiles": ((1, 0), (1, 0), (1, 0), (0, 1)),
    "features": ((2, 0), (1, 0), (1, 0), (1, 1)),
    "pieces": ((4, 0), (3, 0), (3, 0), (0, 2)),
}
"""For each slot, how many items lie face up, and how many face down after them."""

STACKS: dict[Row, tuple[str, ...]] = {
    "cards": tuple(CARDS),
    "tiles": TILES,
    "features": FEATURES,
    "pieces": PIECES,
}


def takes_a_row(seats: int) -> int:
    """How often a seat takes from each row in a round."""
    return 2 if seats == 2 else 1


def deal(seed: bytes, seats: int) -> tuple[Market, ...]:
    stacks = {row: iter(shuffled(seed, row, items)) for row, items in STACKS.items()}
    return tuple(
        {
            row: tuple(tuple(islice(stacks[row], up + down)) for up, down in slots)
            for row, slots in LAYOUT.items()
        }
        for _ in range(8 // takes_a_row(seats))
    )
