"""Recorded matches that pin each version of a game's rules, in `<folder>/v<N>.json`.

    python -m games.testing <slug> <folder>            records any version that has none
    python -m games.testing <slug> <folder> --views    also accepts a deliberate change to the views

Neither rewrites a recorded log or result. If those no longer hold, stored matches would break too,
and the change belongs in a new version of the rules.
"""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from games.rules.places import places
from games.rules.protocol import AnyRules
from games.rules.replay import Forfeit, Log, replay
from games.testing.playouts import Suite, Table, as_json, as_plain


class Expected(Struct):
    places: list[int]
    outcomes: list[Any]
    moves: str
    """A digest of every seat's legal and optional moves, after each entry of the log."""
    views: str
    """Likewise, of every reader's view."""


class Recorded(Struct):
    seats: int
    seed: str
    options: dict[str, Any]
    expected: Expected
    log: list[tuple[int, dict[str, Any]]]


def load(file: Path) -> list[Recorded]:
    return msgspec.json.decode(file.read_bytes(), type=list[Recorded])


def observe(
    rules: AnyRules, hex_seed: str, seats: int, options: dict[str, Any], log: Log
) -> Expected:
    """What the rules make of a log today."""
    seed = bytes.fromhex(hex_seed)
    states = [rules.start(seed, seats, msgspec.convert(options, rules.options_type))]
    for seat, entry in log:
        move = msgspec.convert(entry, rules.move_type | Forfeit)
        if not isinstance(move, Forfeit):
            states.append(rules.apply(states[-1], seat, move))
    end, forfeited = replay(rules, seed, seats, options, log)
    outcomes = rules.result(end)
    return Expected(
        places=places(outcomes, forfeited),
        outcomes=as_plain(outcomes),
        moves=_digest(
            sorted(map(as_json, listing(state, seat)))
            for state in states
            for seat in range(seats)
            for listing in (rules.legal, rules.optional)
        ),
        views=_digest(rules.view(s, reader) for s in states for reader in (*range(seats), None)),
    )


def _digest(values: Iterable[Any]) -> str:
    return hashlib.sha256(b"\n".join(map(as_json, values))).hexdigest()


class Golden(Suite):
    golden: Path
    """The folder of the recorded matches."""

    def test_a_recorded_match_plays_as_it_always_did(self, table: Table) -> None:
        file = self.golden / f"v{table.version}.json"
        assert file.exists(), __doc__
        matches = [match for match in load(file) if match.seats == table.seats]
        assert matches
        for match in matches:
            seen = observe(table.rules, match.seed, match.seats, match.options, match.log)
            assert seen == match.expected, __doc__
