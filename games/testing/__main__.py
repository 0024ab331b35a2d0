"""Records a game's golden matches. `games.testing.golden` says what they are for."""

import argparse
from pathlib import Path

import msgspec
from msgspec.structs import replace

from games.rules.protocol import AnyRules
from games.rules.registry import GAMES
from games.rules.replay import Forfeit
from games.testing.golden import Recorded, load, observe
from games.testing.playouts import Table, as_plain, playout, tables


def _record(table: Table) -> Recorded:
    log = as_plain(playout(table).log)
    if table.seats == max(GAMES[table.game].seats):
        log.insert(len(log) // 2, [0, as_plain(Forfeit("resigned"))])
    seed, options = table.seed.hex(), as_plain(table.rules.options_type())
    expected = observe(table.rules, seed, table.seats, options, log)
    return Recorded(table.seats, seed, options, expected, log)


def _with_new_views(rules: AnyRules, match: Recorded) -> Recorded:
    views = observe(rules, match.seed, match.seats, match.options, match.log).views
    return replace(match, expected=replace(match.expected, views=views))


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m games.testing", description="Record golden matches."
    )
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--views", action="store_true", help="renew the digests of the views")
    given = parser.parse_args()
    for version, rules in GAMES[given.game].versions.items():
        file = given.folder / f"v{version}.json"
        if not file.exists():
            matches = [_record(table) for table in tables(given.game) if table.version == version]
        elif given.views:
            matches = [_with_new_views(rules, match) for match in load(file)]
        else:
            continue
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(b"[\n" + b",\n".join(map(msgspec.json.encode, matches)) + b"\n]\n")
        print(f"Wrote {file}")


if __name__ == "__main__":
    main()
