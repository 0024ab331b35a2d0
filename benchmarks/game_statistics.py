"""How fast statistics are counted and read on a big site. Prints a Markdown table.

python -m tests.support.on_postgres python -m benchmarks.game_statistics [--size 100000]

The server's own worker counts them. Times are those of a client on the same machine.
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

import django
from django.db import connection

from benchmarks.history import p95, queries
from tests.support.server import site


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=100_000)
    parser.add_argument("--samples", type=int, default=50, help="requests for each page")
    asked = parser.parse_args()
    if "DATABASE_URL" not in os.environ or asked.size < 2000 or asked.samples < 2:
        parser.error("It needs DATABASE_URL, a size of 2000 or more, and 2 samples or more.")

    with tempfile.TemporaryDirectory() as folder, site(Path(folder)) as server:
        os.environ.update({k: v for k, v in server.env.items() if k != "REDIS_URL"})
        django.setup()
        from benchmarks import big_site
        from games.boards.registry import BOARDS
        from leaderboards.models import GameStatistics

        server.stop()
        # Enough of Cities, at every size, for each card and board to have its row.
        tables = [(slug, n) for slug, board in BOARDS.items() for n in board.game.seats]
        tables += [table for table in tables if table[0] == "cities"] * 7
        big_site.grow(big_site.play_originals(tables), asked.size)
        assert not GameStatistics.objects.exists()
        server.start()
        http, began = server.client().http, time.perf_counter()

        def read(game: str) -> dict[str, int]:
            return dict(http.get(f"stats/{game}/").json())

        paths = {game: (f"/api/v1/stats/{game}/", f"/stats/{game}/") for game in BOARDS}
        during = p95(http, paths["cities"][1], asked.samples)
        while any(read(game)["catching_up"] for game in BOARDS):
            time.sleep(2)
        seconds = time.perf_counter() - began
        assert sum(read(game)["matches"] for game in BOARDS) == asked.size

        print(f"| p95 at {asked.size:,} matches (queries) | API | Page |\n|---|---|---|")
        for game, both in paths.items():
            cells = (f"{p95(http, each, asked.samples):.0f} ms ({queries(each)})" for each in both)
            print(f"| {BOARDS[game].title} |", " | ".join(cells), "|")
        print(
            f"\nThe first count took {seconds:.0f} s, with the page of Cities at {during:.0f} ms."
        )
        connection.close()
        connection.close_pool()  # type: ignore[attr-defined]


if __name__ == "__main__":
    main()
