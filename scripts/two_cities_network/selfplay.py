"""Many matches between copies of the network, and what each city could expect in them."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from games.builtin.two_cities.bots.search import masks
from games.builtin.two_cities.bots.search.atlas import Atlas
from games.builtin.two_cities.bots.search.masks import NUMBER, Floats, Numbers
from games.builtin.two_cities.bots.search.network import (
    EXPERT,
    Foresight,
)
from games.builtin.two_cities.bots.search.tables import Tables, taken
from games.builtin.two_cities.rules.ring import steps
from games.builtin.two_cities.rules.tiles import DUPLEXES, SINGLES

CITIES_A_LESSON = 1500
HANDS = 16
"""How many hands a city is tried against, to tell what its next tile will bring on average."""
BLUR = 0.3
"""The points by which tiles and spots are misjudged, so that second-best ones are tried too."""


class Explorer(Atlas):
    def __init__(self, foresight: Foresight, chance: Generator) -> None:
        super().__init__(foresight)
        self.chance = chance

    def appeal(self, worth: Floats) -> Floats:
        return worth + BLUR / 2 * self.chance.standard_normal(worth.shape, np.float32)


class Turn(NamedTuple):
    before: Tables
    hands: Numbers
    halfway: Numbers
    """The cities with one of their two new tiles."""
    after: Tables


def self_play(atlas: Atlas, seats: int, chance: Generator) -> list[Turn]:
    count = CITIES_A_LESSON // seats
    before = Tables(atlas, np.tile(atlas.add(masks.from_grids([{}])), (count, seats)), seats)
    singles, duplexes = (
        chance.permuted(np.tile([NUMBER[tile] for tile in box], (count, 1)), axis=1)
        for box in (SINGLES, DUPLEXES)
    )
    stacks = {1: singles, 2: duplexes, 3: singles[:, ::-1]}
    turns = []
    for step in steps(seats):
        if step.dealt:
            hands = stacks[step.round][:, : seats * step.hand].reshape(count, seats, step.hand)
        whims = BLUR * chance.standard_normal(hands.shape, np.float32)
        tiles, rest = taken(hands, before.choose(hands, whims))
        after = Tables(atlas, before.cities.copy(), seats)
        after.place(tiles[:, :, 0], 0)
        halfway = after.cities.copy()
        after.place(tiles[:, :, 1], 1)
        turns.append(Turn(before, hands, halfway, after))
        before, hands = after, np.roll(rest, step.passes, 1)
    return turns


def history_of(turns: list[Turn]) -> Numbers:
    """Every city after each of its tiles."""
    return np.array([cities.ravel() for t in turns for cities in (t.halfway, t.after.cities)])


def next_worths(turn: Turn, chance: Generator) -> list[Floats]:
    """What each city will be worth with one more tile, as the turn begins and halfway through it.

    To average over hands takes most of the luck out of a target. They are borrowed from the other
    tables, along with what their holders' other cities want of them.
    """
    tables, atlas, size = turn.before, turn.before.atlas, turn.hands.shape[2]
    wanted = tables.worths(turn.hands)[:, 1].reshape(-1, size)
    missed = np.maximum(wanted - np.sort(wanted)[:, -2:-1], 0)
    borrowed = chance.integers(len(wanted), size=(len(wanted), HANDS))
    hands, cities = turn.hands.reshape(-1, size)[borrowed], tables.cities.reshape(-1, 1, 1)
    offers, own = atlas.grown(cities, hands), atlas.factories[cities]
    race = tables.rivals().ravel(), atlas.size[cities].ravel(), tables.seats
    level, ahead = (atlas.foresight.bonus(own.ravel() + more, *race) for more in (0, 1))
    lure = (atlas.factories[offers] - own) * (ahead - level)[:, None, None]
    # Both builders pick before either has built.
    picks = (atlas.worth[EXPERT][offers] + lure - missed[borrowed]).argmax(2, keepdims=True)
    tiles = np.take_along_axis(hands, picks, 2)
    grown = [atlas.grown(each, tiles) for each in (cities, turn.halfway.reshape(-1, 1, 1))]
    return [atlas.worth[EXPERT][each].mean((1, 2)) for each in grown]
