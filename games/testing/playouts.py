"""Seeded random matches of a game at each version and seat count, for the suites to examine."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

import msgspec
import pytest

from games.rules.protocol import AnyRules
from games.rules.registry import GAMES

LONGEST_MATCH = 10_000
OPTIONAL_SHARE = 0.2


def as_json(value: Any) -> bytes:
    return msgspec.json.encode(value, order="deterministic")


def as_plain(value: Any) -> Any:
    """As a client would hold it: dicts and lists."""
    return msgspec.json.decode(as_json(value))


@dataclass(frozen=True)
class Table:
    game: str
    version: int
    seats: int

    def __str__(self) -> str:
        return f"{self.game}-v{self.version}-{self.seats}-seats"

    @property
    def rules(self) -> AnyRules:
        return GAMES[self.game].versions[self.version]

    @property
    def seed(self) -> bytes:
        return hashlib.sha256(str(self).encode()).digest()

    @property
    def readers(self) -> tuple[int | None, ...]:
        return (*range(self.seats), None)

    def start(self) -> Any:
        return self.rules.start(self.seed, self.seats, self.rules.options_type())

    def listed(self, state: Any, seat: int) -> list[Any]:
        return [*self.rules.legal(state, seat), *self.rules.optional(state, seat)]


def tables(slug: str) -> list[Table]:
    if slug not in GAMES:
        raise LookupError(f"The game {slug!r} is not installed. Install its package with pip.")
    game = GAMES[slug]
    return [Table(slug, version, seats) for version in game.versions for seats in game.seats]


def newest_tables(slug: str) -> list[Table]:
    return [table for table in tables(slug) if table.version == GAMES[slug].version]


class Suite:
    """Runs each test that takes a `table` at every version and seat count of its game."""

    game: str
    """The slug of an installed game."""

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "table" in metafunc.fixturenames:
            metafunc.parametrize("table", tables(self.game), ids=str)


@dataclass(frozen=True)
class Playout:
    states: list[Any]
    """From the start to the end: one more than there are moves."""
    log: list[tuple[int, Any]]

    def steps(self) -> Iterator[tuple[Any, int, Any, Any]]:
        """Each move as (state before, seat, move, state after)."""
        for number, (seat, move) in enumerate(self.log):
            yield self.states[number], seat, move, self.states[number + 1]

    def sample(self, size: int = 12) -> list[Any]:
        """For costly checks: both ends, the states around each kind of move, and some others."""
        last_of_kind = {type(move): number for number, (_, move) in enumerate(self.log)}.values()
        numbers = {0, len(self.log), *last_of_kind, *(number + 1 for number in last_of_kind)}
        numbers.update(Random(0).choices(range(len(self.log)), k=size))
        return [self.states[number] for number in sorted(numbers)]


@cache
def playout(table: Table, attempt: int = 0) -> Playout:
    rules, rng = table.rules, Random(f"{table}:{attempt}")
    states, log = [table.start()], list[tuple[int, Any]]()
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


def _any_kind(moves: Sequence[Any], rng: Random) -> Any:
    """Kind first, so that a lone take-back is not drowned by a hundred placements."""
    kind = rng.choice(list(dict.fromkeys(map(type, moves))))
    return rng.choice([move for move in moves if type(move) is kind])
