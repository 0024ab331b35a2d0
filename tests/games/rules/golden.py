"""Recorded matches that pin each version of each game's rules, in `<game>/golden/v<N>.json`.

    python -m tests.games.rules.golden            records any game or version that has none
    python -m tests.games.rules.golden --views    also accepts a deliberate change to the views

Neither rewrites a recorded log or result. If those no longer hold, stored matches would break too,
and the change belongs in a new version of the rules.
"""

import argparse
import hashlib
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from games.rules.places import places
from games.rules.registry import GAMES
from games.rules.replay import Forfeit, replay
from tests.games.rules.playouts import TABLES, as_json, as_plain, playout

VERSIONS = [(game.slug, version) for game in GAMES.values() for version in game.versions]


class Expected(Struct):
    places: list[int]
    outcomes: list[Any]
    moves: str
    """A digest of every seat's legal and optional moves, after each entry of the log."""
    views: str
    """Likewise, of every reader's view."""


class Golden(Struct):
    seats: int
    seed: str
    options: dict[str, Any]
    expected: Expected
    log: list[tuple[int, dict[str, Any]]]


def path(game, version):
    return (
        Path(__file__).parents[1]
        / "builtin"
        / game.replace("-", "_")
        / "rules/golden"
        / f"v{version}.json"
    )


def load(game, version):
    return msgspec.json.decode(path(game, version).read_bytes(), type=list[Golden])


def observe(rules, seed, seats, options, log):
    """What the rules make of a log today."""
    seed = bytes.fromhex(seed)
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


def _digest(values):
    return hashlib.sha256(b"\n".join(map(as_json, values))).hexdigest()


def _record(table):
    log = as_plain(playout(table).log)
    if table.seats == max(GAMES[table.game].seats):
        log.insert(len(log) // 2, [0, as_plain(Forfeit("resigned"))])
    seed, options = table.seed.hex(), as_plain(table.rules.options_type())
    expected = observe(table.rules, seed, table.seats, options, log)
    return Golden(table.seats, seed, options, expected, log)


def _with_new_views(rules, match):
    views = observe(rules, match.seed, match.seats, match.options, match.log).views
    return replace(match, expected=replace(match.expected, views=views))


def main():
    parser = argparse.ArgumentParser(description="Record golden matches.")
    parser.add_argument("--views", action="store_true", help="renew the digests of the views")
    renew_views = parser.parse_args().views
    for game, version in VERSIONS:
        file = path(game, version)
        if not file.exists():
            matches = [_record(t) for t in TABLES if (t.game, t.version) == (game, version)]
        elif renew_views:
            rules = GAMES[game].versions[version]
            matches = [_with_new_views(rules, match) for match in load(game, version)]
        else:
            continue
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(b"[\n" + b",\n".join(map(msgspec.json.encode, matches)) + b"\n]\n")
        print(f"Wrote {file}")


if __name__ == "__main__":
    main()
