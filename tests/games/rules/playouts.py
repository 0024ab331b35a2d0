"""Seeded random matches of every game, version and seat count, for the suites to examine."""

import hashlib
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

import msgspec

from games.rules.registry import GAMES

LONGEST_MATCH = 10_000
OPTIONAL_SHARE = 0.2


def as_json(value):
    return msgspec.json.encode(value, order="deterministic")


def as_plain(value):
    """As a client would hold it: dicts and lists."""
    return msgspec.json.decode(as_json(value))


@dataclass(frozen=True)
class Table:
    game: str
    version: int
    seats: int

    def __str__(self):
        return f"{self.game}-v{self.version}-{self.seats}-seats"

    @property
    def rules(self):
        return GAMES[self.game].versions[self.version]

    @property
    def seed(self):
        return hashlib.sha256(str(self).encode()).digest()

    @property
    def readers(self):
        return (*range(self.seats), None)

    def start(self):
        return self.rules.start(self.seed, self.seats, self.rules.options_type())

    def listed(self, state, seat):
        return [*self.rules.legal(state, seat), *self.rules.optional(state, seat)]


TABLES = [
    Table(game.slug, version, seats)
    for game in GAMES.values()
    for version in game.versions
    for seats in game.seats
]


@dataclass(frozen=True)
class Playout:
    states: list[Any]
    """From the start to the end: one more than there are moves."""
    log: list[tuple[int, Any]]

    def steps(self):
        """Each move as (state before, seat, move, state after)."""
        for number, (seat, move) in enumerate(self.log):
            yield self.states[number], seat, move, self.states[number + 1]

    def sample(self, size=12):
        """For costly checks: both ends, the states around each kind of move, and some others."""
        last_of_kind = {type(move): number for number, (_, move) in enumerate(self.log)}.values()
        numbers = {0, len(self.log), *last_of_kind, *(number + 1 for number in last_of_kind)}
        numbers.update(Random(0).choices(range(len(self.log)), k=size))
        return [self.states[number] for number in sorted(numbers)]


@cache
def playout(table, attempt=0):
    rules, rng = table.rules, Random(f"{table}:{attempt}")
    states, log = [table.start()], []
    while awaited := rules.awaiting(state := states[-1]):
        assert len(log) < LONGEST_MATCH, "random play does not end"
        seat = rng.randrange(table.seats)
        moves = rules.optional(state, seat) if rng.random() < OPTIONAL_SHARE else ()
        if not moves:
            seat = rng.choice(awaited)
            moves = rules.legal(state, seat)
        assert moves, f"seat {seat} is awaited and has no move"
        move = _any_kind(moves, rng)
        log.append((seat, move))
        states.append(rules.apply(state, seat, move))
    return Playout(states, log)


def _any_kind(moves, rng):
    """Kind first, so that a lone take-back is not drowned by a hundred placements."""
    kind = rng.choice(list(dict.fromkeys(map(type, moves))))
    return rng.choice([move for move in moves if type(move) is kind])
