"""How fast a big site is read: pages of every list, and a whole export. Prints a Markdown table.

python -m benchmarks.history [ROW ...] [--sizes 10000 100000] [--keep FOLDER]

Times are those of a client on the same machine, with gzip, from a real server with no limits.
"""

import argparse
import os
import re
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import django
import psycopg
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.support.server import Server
from tests.support.services import Postgres, Redis

Case = tuple[str, list[str]]
"""A label, and the addresses of its first and last pages."""

EXPORT = "Export, and added memory"


def cases(http: Any) -> Iterator[Case]:
    from django.db.models import Count

    from accounts.models import Player
    from games.api.history import filtered
    from games.history import feed

    by_seats = Player.objects.annotate(n=Count("seats")).filter(username__startswith="p", n__gt=0)
    heavy, second, *_, rare = by_seats.order_by("-n").values_list("username", flat=True)
    moments = feed.public().filter(history_position__gt=100).values_list("finished_at")
    early, late = moments[500][0], moments.reverse()[500][0]
    filters: dict[str, dict[str, Any]] = {
        "no filter": {},
        "game": {"game": "cities"},
        "heaviest player": {"player": heavy},
        "rarest player": {"player": rare},
        "player and game": {"player": heavy, "game": "link-city"},
        "league": {"league": "league3"},
        "event": {"event": "event3"},
        "since lately": {"since": late},
        "until long ago": {"until": early},
        "game and since": {"game": "cities", "since": late},
    }
    for label, query in filters.items():
        before = filtered(query).reverse().values_list("history_position", flat=True)[100:101]
        last = query | {"cursor": f"h{before[0] if before else 0}"}
        pages = [http.build_request("GET", "matches/", params=each) for each in (query, last)]
        yield f"Matches: {label}", [page.url.raw_path.decode() for page in pages]

    lists = {
        "Players": "players/",
        "Leaderboard": "leaderboards/two-cities/?provisional=true",
        "Leaderboard of daily deals": "leaderboards/link-city/?provisional=true",
        "Leagues": "leagues/",
        "Events": "events/",
        "Rulings": "rulings/",
    }
    for who, name in (("heaviest", heavy), ("rarest", rare)):
        lists[f"Rating history: {who}"] = f"players/{name}/ratings/"
        lists[f"Opponents: {who}"] = f"players/{name}/opponents/"
    for label, route in lists.items():
        first = f"/api/v1/{route}{'&' if '?' in route else '?'}"
        yield label, [first, f"{first}offset={max(0, _length(http, first) - 100)}"]
    yield "Head to head: two heaviest", [f"/api/v1/players/{heavy}/opponents/{second}/"]
    for who, name in (("heaviest", heavy), ("rarest", rare)):
        yield f"Profile: {who}", [f"/api/v1/players/{name}/"]
        yield f"Profile page: {who}", [f"/players/{name}/", f"/players/{name}/?page=99999"]
    for game in ("two-cities", "cities", "link-city"):
        yield f"Statistics of {game}: API, page", [f"/api/v1/stats/{game}/", f"/stats/{game}/"]
    board = "/leaderboards/two-cities/"
    yield "Leaderboard page", [board, f"{board}?page=99999"]


def _length(http: Any, first: str) -> int:
    address, length = http.base_url.join(f"{first}limit=1000"), 0
    while address:
        page = http.get(address).json()
        address, length = page["next"], length + len(page["results"])
    return length


def p95(http: Any, path: str, samples: int) -> float:
    taken = []
    for _ in range(2 + samples):
        began = time.perf_counter()
        http.get(http.base_url.join(path)).raise_for_status()
        taken.append((time.perf_counter() - began) * 1000)
    return statistics.quantiles(taken[2:], n=20, method="inclusive")[-1]


def queries(path: str) -> int:
    """Counted by asking the same of the same database, in this process."""
    with CaptureQueriesContext(connection) as made:
        assert Client().get(path, headers={"Host": "localhost"}).status_code == 200
    return len(made)


def export(server: Any, size: int) -> str:
    def megabytes() -> float:
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) / 1024

    before = most = megabytes()
    began, lines, length = time.perf_counter(), 0, 0
    with server.client().http.stream("GET", "matches/export/") as response:
        for chunk in response.iter_bytes():
            lines, length = lines + chunk.count(b"\n"), length + len(chunk)
            most = max(most, megabytes())
    rate = lines / (time.perf_counter() - began)
    assert lines == size, lines
    return f"{rate:,.0f} a second of {length / lines / 1000:.0f} KB, +{most - before:.0f} MB"


def use_database(name: str) -> None:
    connection.close()
    connection.close_pool()  # type: ignore[attr-defined]
    connection.settings_dict["NAME"] = name


def big_database(postgres: str, size: int) -> str:
    """The name of one with that many matches. It gets that name only once it is full."""
    from benchmarks import big_site

    name, began = f"history_{size}", time.perf_counter()
    with psycopg.connect(postgres, autocommit=True) as admin:
        if not admin.execute("SELECT FROM pg_database WHERE datname = %s", [name]).rowcount:
            admin.execute("DROP DATABASE IF EXISTS filling")
            admin.execute("CREATE DATABASE filling")
            use_database("filling")
            call_command("migrate", verbosity=0)
            big_site.grow(big_site.play_originals(), size)
            use_database("postgres")
            admin.execute(f"ALTER DATABASE filling RENAME TO {name}")
            admin.execute("CHECKPOINT")  # Or writing it out would slow what is measured.
            print(f"Filled to {size:,} in {time.perf_counter() - began:.0f} s", file=sys.stderr)
    return name


def count_statistics() -> None:
    """Or the server would be counting the whole history while it is measured."""
    from leaderboards.statistics import counting

    began = time.perf_counter()
    counting.catch_up(seconds=3600)
    print(f"Counted statistics in {time.perf_counter() - began:.0f} s", file=sys.stderr)


def measure(server: Any, size: int, rows: list[str], samples: int) -> Iterator[tuple[str, str]]:
    def wanted(label: str) -> bool:
        return not rows or any(row.lower() in label.lower() for row in rows)

    # First, while no page has grown the server's memory.
    exported = export(server, size) if wanted(EXPORT) else ""
    http = server.client().http
    for label, paths in cases(http):
        if wanted(label):
            times = ", ".join(f"{p95(http, path, samples):.0f}" for path in paths)
            yield label, f"{times} ms ({max(map(queries, paths))})"
    if exported:
        yield EXPORT, exported


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help="only rows with this in their label")
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--samples", type=int, default=200, help="requests for each page")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the sites, to use again")
    asked = parser.parse_args()
    if min(asked.sizes) < 2000 or asked.samples < 2:
        parser.error("It needs sizes of 2000 or more, and 2 samples or more.")
    if asked.keep:
        asked.keep.mkdir(parents=True, exist_ok=True)

    table, sizes = defaultdict(list), sorted(asked.sizes)
    with (
        tempfile.TemporaryDirectory() as folder,
        Postgres("fsync=off", "full_page_writes=off", "jit=off", kept=asked.keep) as postgres,
    ):
        os.environ.pop("REDIS_URL", None)
        os.environ.update(Server(Path(folder), {"DATABASE_URL": postgres.url}).env)
        django.setup()
        for size in sizes:
            use_database(name := big_database(postgres.url, size))
            count_statistics()
            env = {"DATABASE_URL": postgres.url.removesuffix("postgres") + name}
            with Redis() as redis, Server(Path(folder), env | {"REDIS_URL": redis.url}) as server:
                for label, cell in measure(server, size, asked.rows, asked.samples):
                    table[label].append(cell)
        use_database("postgres")
    if not table:
        parser.error(f"No row has {asked.rows[0]!r} in its label.")

    print("| p95 of first, last page (queries) |", *(f"{size:,} matches |" for size in sizes))
    print("|---" * (1 + len(sizes)) + "|")
    for label, cells in table.items():
        print(f"| {label} |", *(f"{cell} |" for cell in cells))


if __name__ == "__main__":
    main()
