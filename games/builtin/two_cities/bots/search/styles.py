"""Which style each seat builds in, as far as the spots that it has chosen tell."""

from itertools import accumulate
from math import log
from operator import or_

import numpy as np

from games.builtin.two_cities.bots.search import masks
from games.builtin.two_cities.bots.search.masks import NUMBER, Floats
from games.builtin.two_cities.bots.search.network import CASUAL, EXPERT, Foresight
from games.builtin.two_cities.rules.tiles import cover
from games.builtin.two_cities.rules.view import View

CASUAL_AT_FIRST = 2.0
"""The odds that a stranger builds by rules of thumb."""
FINENESS = 0.15
"""A builder can tell spots apart that differ by about so many points."""
SLIPS = 0.15
"""The share of its tiles that go on any spot, whatever its style."""


def casual_chances(view: View, foresight: Foresight) -> Floats:
    """For each seat, the chance that it builds as `normal` does."""
    before, after = [], []
    pieces = [piece for city in view.cities for piece in city.pieces[1:]]
    for city in view.cities:
        grids = list(accumulate((dict(cover(p.tile, p.x, p.y)) for p in city.pieces), or_))
        before += grids[:-1]
        after += grids[1:]
    evidence = np.full(len(view.seats), log(CASUAL_AT_FIRST))
    if pieces:
        cities, tiles = masks.from_grids(before), np.array([NUMBER[p.tile] for p in pieces])
        piece, bits = masks.each_bit(masks.spots(cities, tiles))
        options = masks.built_on(cities.take(piece, 1), tiles[piece], bits)
        worth = foresight.worth(np.hstack([masks.from_grids(after), options]))
        rivalry = np.exp(np.minimum((worth[:, len(pieces) :] - worth[:, piece]) / FINENESS, 30))
        sums = np.array([np.bincount(piece, row, len(pieces)) for row in rivalry])
        spots = np.bincount(piece, minlength=len(pieces))
        likely = (1 - SLIPS) / np.maximum(sums, 1) + SLIPS / np.maximum(spots, 1)
        np.add.at(evidence, [p.seat for p in pieces], np.log(likely[CASUAL] / likely[EXPERT]))
    chances: Floats = 1 / (1 + np.exp(-evidence))
    return chances
