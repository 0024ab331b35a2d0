"""What a seat picked tells what else it held: few pass on a tile that would have served better."""

import numpy as np

from games.builtin.two_cities.bots.hidden import Memory
from games.builtin.two_cities.bots.search import masks
from games.builtin.two_cities.bots.search.atlas import Atlas
from games.builtin.two_cities.bots.search.masks import NO_TILE, NUMBER, Floats, Numbers
from games.builtin.two_cities.bots.search.network import CASUAL, EXPERT, STYLES
from games.builtin.two_cities.bots.search.standing import seat_score
from games.builtin.two_cities.bots.search.tables import Tables
from games.builtin.two_cities.rules.city import grid_of
from games.builtin.two_cities.rules.tiles import BUILDINGS
from games.builtin.two_cities.rules.view import View

FINENESS = np.array([0.9, 0.06], np.float32)
"""By style: a builder can tell picks apart that differ by about so many points."""
SLIPS = np.array([0.3, 0.03], np.float32)
"""And this often it passes on a tile however good."""


def leftover_odds(memory: Memory, atlas: Atlas, casual: Floats) -> Floats:
    """For the hand that each seat holds, how likely each kind of tile is to be left in it."""
    view, seats = memory.view, range(len(memory.view.seats))
    odds = np.ones((len(seats), NO_TILE), np.float32)
    if memory.spent:
        return odds
    routes = [memory.route(view.step, seat) for seat in seats]
    for stop in list(zip(*routes, strict=True))[view.phase == "pick" :]:
        turns, holders = zip(*stop, strict=True)
        picks = [[NUMBER[tile] for tile in memory.taken(turns[0], seat)] for seat in seats]
        if any(len(pick) != 2 for pick in picks):
            continue  # Only a position that was set up by hand has no past.
        by_style = _passed_over(memory.view, atlas, turns[0], np.array(picks))
        mixed = by_style[EXPERT] + casual[:, None] * (by_style[CASUAL] - by_style[EXPERT])
        odds[:, : len(BUILDINGS)] *= mixed[list(holders)]
    return odds


def _passed_over(view: View, atlas: Atlas, turn: int, picks: Numbers) -> Floats:
    """By style, seat and kind: the chance of that turn's pick, had the seat also held that tile."""
    seats, (one, other) = np.arange(len(picks)), picks.T
    grids = [grid_of(tuple(p for p in city.pieces if p.step < turn)) for city in view.cities]
    cities = np.tile(atlas.add(masks.from_grids(grids)), (len(STYLES), 1))
    tables = Tables(atlas, cities, len(seats), np.tile(STYLES, (len(seats), 1)).T)
    kinds = np.tile(np.arange(len(BUILDINGS)), (len(STYLES), len(seats), 1))
    left, right = np.moveaxis(tables.worths(kinds), 1, 0)
    pairs = seat_score(left[..., None], right[..., None, :], tables.doubt(), len(seats))
    pairs = np.maximum(pairs, pairs.mT)
    picked = pairs[:, seats, one, other, None]
    pairs[:, seats, one, other] = pairs[:, seats, other, one] = -np.inf
    lead = picked - np.maximum(pairs[:, seats, one], pairs[:, seats, other])
    stays = (1 + np.tanh(lead / FINENESS[:, None, None] / 2)) / 2
    chances: Floats = stays + SLIPS[:, None, None] * (1 - stays)
    return chances
