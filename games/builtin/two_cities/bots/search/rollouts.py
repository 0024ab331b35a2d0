"""Plays a seat's moves out for some turns, in worlds that agree with all it has seen."""

from collections.abc import Sequence
from random import Random

import numpy as np

from games.builtin.two_cities.bots.hidden import Memory
from games.builtin.two_cities.bots.search import masks
from games.builtin.two_cities.bots.search.atlas import Atlas
from games.builtin.two_cities.bots.search.masks import NO_TILE, NUMBER, Floats, Numbers
from games.builtin.two_cities.bots.search.network import CASUAL, EXPERT, trained
from games.builtin.two_cities.bots.search.passing import leftover_odds
from games.builtin.two_cities.bots.search.standing import Standing
from games.builtin.two_cities.bots.search.styles import casual_chances
from games.builtin.two_cities.bots.search.tables import Tables, taken
from games.builtin.two_cities.rules.city import grid_of
from games.builtin.two_cities.rules.moves import Move, Pick, Place
from games.builtin.two_cities.rules.tiles import cover
from games.builtin.two_cities.rules.view import View
from games.sdk import Situation, without

WHIMS = np.array([0.6, 0.15], np.float32)
"""By how many points another builder is taken to stray from its style in rating a tile."""
HURRIED = 0.5
"""Under this effort it has too few worlds to see through the luck of another deal."""


class Rollouts:
    def __init__(self, now: Situation[View, Move], rng: Random) -> None:
        self.view, self.seat, self.seats = now.view, now.seat, len(now.view.seats)
        self.memory, self.hurried = Memory(now.view, now.seat), now.effort < HURRIED
        self.chance = np.random.default_rng(rng.getrandbits(64))
        self.atlas = Atlas(trained())
        self.grids = [grid_of(city.pieces) for city in now.view.cities]
        self.cities = self.atlas.add(masks.from_grids(self.grids))
        self.casual = casual_chances(now.view, trained())
        self.casual[now.seat] = 0
        self.odds = leftover_odds(self.memory, self.atlas, self.casual)
        self._placed: dict[Place, Numbers] = {}

    @property
    def later_steps(self) -> range:
        """The turns that it plays out: the rest of this hand's, or if it is spent, the next's."""
        step, turns = self.view.step, self.memory.turns
        first = min(step + (self.memory.spent and not self.hurried), len(turns) - 1)
        return range(step + 1, first + turns[first].hand // 2)

    def standings(self, moves: Sequence[Move], worlds: int, far: bool = True) -> Standing:
        """After each move, in each of so many new worlds. All moves get the same ones.

        They are played through the later steps if `far`, and otherwise to the end of the turn.
        """
        hands = np.tile(self._deal(worlds, self.view.step), (len(moves), 1, 1))
        casual = self.chance.random((worlds, self.seats)) < self.casual
        styles = np.tile(np.where(casual, CASUAL, EXPERT), (len(moves), 1))
        if self.view.phase == "pick":
            tables = Tables(self.atlas, np.tile(self.cities, (len(hands), 1)), self.seats, styles)
            picks = [self._places_in_hand(move) for move in moves if isinstance(move, Pick)]
            hands = self._turn(tables, hands, worlds, np.repeat(picks, worlds, 0))
        else:
            tables = self._finish_turn([move for move in moves if isinstance(move, Place)], styles)
        for step in self.later_steps if far else ():
            if self.memory.turns[step].dealt:
                hands = np.tile(self._deal(worlds, step), (len(moves), 1, 1))
            else:
                hands = np.roll(hands, self.memory.turns[step - 1].passes, 1)
            hands = self._turn(tables, hands, worlds)
        return Standing(*(each.reshape(len(moves), worlds) for each in tables.standing(self.seat)))

    def _deal(self, worlds: int, step: int) -> Numbers:
        now = step == self.view.step
        size = self.memory.size(step) if now else self.memory.turns[step].hand
        unseen = np.array([NUMBER[tile] for tile in self.memory.unseen(self.memory.box(step))])
        hands = np.zeros((worlds, self.seats, size), np.intp)
        dealt = np.zeros((worlds, len(unseen)), np.bool_)
        for seat in range(self.seats):
            if now and (known := self.memory.known(step, seat)):
                hands[:, seat] = [NUMBER[tile] for tile in known]
                continue
            # The tiles race to be drawn, each at the speed of its odds.
            times = self.chance.exponential(1 / self.odds[seat, unseen] if now else 1, dealt.shape)
            drawn = np.where(dealt, np.inf, times).argsort(1)[:, :size]
            np.put_along_axis(dealt, drawn, True, 1)
            hands[:, seat] = unseen[drawn]
        return hands

    def _places_in_hand(self, move: Pick) -> tuple[int, int]:
        hand = self.memory.known(self.view.step, self.seat)
        first = hand.index(move.tiles[0])
        return first, next(n for n, tile in enumerate(hand) if tile == move.tiles[1] and n != first)

    def _whims(self, tables: Tables, hands: Numbers, worlds: int) -> Floats:
        """By kind of tile, so that a whim is the same whichever move is being tried."""
        whims = self.chance.standard_normal((worlds, self.seats, hands.max() + 1), np.float32)
        whims *= WHIMS[tables.styles[:worlds, :, None]]
        whims[:, self.seat] = 0
        world = np.arange(len(hands))[:, None, None] % worlds
        return whims[world, np.arange(self.seats)[:, None], hands]

    def _turn(
        self, tables: Tables, hands: Numbers, worlds: int, own_pick: Numbers | None = None
    ) -> Numbers:
        """Everyone picks and builds. Returns what is left of the hands."""
        keen = self.seat if own_pick is None else None
        places = tables.choose(hands, self._whims(tables, hands, worlds), keen)
        if own_pick is not None:
            places[:, self.seat] = own_pick
        tiles, rest = taken(hands, places)
        own = tiles[:, self.seat].copy()
        tiles[:, self.seat] = NO_TILE
        for side in (0, 1):
            tables.place(tiles[:, :, side], side)
        tables.place_better_way(self.seat, own)
        return rest

    def _finish_turn(self, moves: Sequence[Place], styles: Numbers) -> Tables:
        """After each move, the others build the tiles that they have revealed."""
        if new := [move for move in moves if move not in self._placed]:
            self._placed.update(zip(new, self._with_own_tiles(new), strict=True))
        worlds = len(styles) // len(moves)
        cities = np.repeat([self._placed[move] for move in moves], worlds, 0)
        tables = Tables(self.atlas, cities, self.seats, styles)
        hands = np.tile([self._owed(seat) for seat in range(self.seats)], (len(cities), 1, 1))
        chosen, _ = taken(hands, tables.choose(hands, self._whims(tables, hands, worlds)))
        tiles = np.where((hands == NO_TILE).any(2, keepdims=True), hands, chosen)
        for side in (0, 1):
            tables.place(tiles[:, :, side], side)
        return tables

    def _owed(self, seat: int) -> list[int]:
        """The tiles that another seat has yet to build, for its left city and its right."""
        other = self.view.seats[seat]
        tiles = iter(other.to_place)
        return [
            NUMBER[next(tiles)] if city in other.owes and seat != self.seat else NO_TILE
            for city in (other.left, other.right)
        ]

    def _with_own_tiles(self, moves: Sequence[Place]) -> Numbers:
        """The cities after each move, with the seat's other tile on its best spot."""
        own, each = self.view.seats[self.seat], np.arange(len(moves))
        built = [{**self.grids[move.city], **cover(move.tile, move.x, move.y)} for move in moves]
        cities = np.tile(self.cities, (len(moves), 1))
        cities[each, [move.city for move in moves]] = self.atlas.add(masks.from_grids(built))
        if len(own.to_place) > 1:
            there = [own.right if move.city == own.left else own.left for move in moves]
            tiles = np.array([NUMBER[without(own.to_place, move.tile)[0]] for move in moves])
            cities[each, there] = self.atlas.grown(self.cities[there], tiles)
        return cities
