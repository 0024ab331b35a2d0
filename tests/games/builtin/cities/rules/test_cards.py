"""Each card, with a city that earns from it and one that just misses."""

import pytest

from games.builtin.cities.rules.cards import CARDS
from games.builtin.cities.rules.components import LOTS
from games.builtin.cities.rules.reckoning import card_worth
from tests.games.builtin.cities.rules.positions import drawn


def in_each_colour(name, *case):
    """`X` is the card's colour, and `Z` another."""
    for (own, colour), other in zip(LOTS.items(), "YGBR", strict=True):
        swap = str.maketrans("XZ", own + other)
        yield f"{colour}-{name}", *(c.translate(swap) if isinstance(c, str) else c for c in case)


def on_each_terrain(name, *case):
    """`T` is the card's terrain, with the features `T1` and `T2`, and `U` is the other."""
    water, park = ("w", "w:ship", "w:dolphins"), ("p", "p:tree", "p:kiosk")
    for terrain, own, other in (("water", water, park), ("park", park, water)):
        words = dict(zip(("T", "T1", "T2", "U", "U1", "U2"), own + other, strict=True))
        cities = (
            " ".join(words.get(word, word) for word in c.split()) if isinstance(c, str) else c
            for c in case
        )
        yield name.format(terrain), *cities


# The card, a city and what it counts there, then a near miss and what it counts there.
CASES = [
    *in_each_colour("buildings", "X1 X4 Z2", 2, "X0 Xm X* Z1", 0),
    *in_each_colour("pieces", "X1 X4 Z2", 5, "X0 Xm Z4", 0),
    *in_each_colour("height-2", "X2 w X2", 2, "X1 X3 Z2", 0),
    *in_each_colour("towers", "X3 X4", 2, "X2 Z3", 0),
    ("height-1", "R1 B1 G2", 2, "R0 R2 Rm", 0),
    ("height-2", "R2 B2 G3", 2, "R1 R3", 0),
    ("height-3", "R3 B3 G4", 2, "R2 R4", 0),
    ("height-4", "R4 B4 G3", 2, "R3", 0),
    *on_each_terrain("beside-{}", "R1 T B3 / T G0 T", 2, "R1 U / U T / U Rm", 0),
    *on_each_terrain("{}-features", "T1 T1 U T2", 3, "T U1 Rm", 0),
    *on_each_terrain("largest-{}", "T T U T / T1 U U T", 3, "T U / U T", 1),
    *on_each_terrain("{}-areas", "T U T / U T U", 3, "T T T / U T U", 1),
    ("four-colours-a", "R1 Y2 G1 B4 / R1 Y1 G3 B1", 2, "R1 Y2 G1 B4 / R1 Y1 G3 B0", 1),
    ("four-colours-b", "R1 Y2 G1 B4", 1, "R1 Y2 G1 G4", 0),
    ("three-heights", "R1 R2 R3 / B3 G1 Y2", 2, "R1 R2 R3 / B4 G1 Y2", 1),
    ("largest-group", "R1 B2 w G1 / Y4 R0 w G1", 3, "R1 R0 / Rm B1", 1),
]


def test_the_deck_has_32_cards_and_each_has_a_case():
    assert len(CARDS) == 32
    assert sorted(case[0] for case in CASES) == sorted(CARDS)


@pytest.mark.parametrize(("card", "good", "count", "near", "fewer"), CASES, ids=str)
def test_a_card_counts_what_it_says(card, good, count, near, fewer):
    assert card_worth(drawn(good), card).points == count * CARDS[card].points
    assert card_worth(drawn(near), card).points == fewer * CARDS[card].points


@pytest.mark.parametrize(
    ("card", "city", "lit"),
    [
        ("red-pieces", "R2 B1 / R0 R1", [(0, 0), (1, 1)]),
        ("largest-water", "w p w / p p w", [(2, 0), (2, 1)]),
        ("three-heights", "R1 R1 R2 R3", [(0, 0), (2, 0), (3, 0)]),
    ],
)
def test_a_card_names_the_spaces_that_count(card, city, lit):
    assert list(card_worth(drawn(city), card).cells) == lit
