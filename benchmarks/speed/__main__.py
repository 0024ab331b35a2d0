"""Measures the speed of play, and prints the table of docs/operators/performance.md.

python -m benchmarks.speed [MEASURE ...] [--small]

It needs Linux, PostgreSQL, Redis and Node, and starts its own servers on loopback.
"""

import argparse
import resource
import sys
import time

from benchmarks.speed import measures
from tests.support.services import Postgres

MEASURES = {
    "rival": measures.against_boardgame_io,
    "crowd": measures.crowd,
    "idle": measures.idle,
    "growth": measures.growth,
    "start": measures.start,
    "table": measures.one_table,
    "flood": measures.flood,
    "backup": measures.backup,
}
VERDICTS = {True: "Yes", False: "No", None: ""}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="MEASURE", help=", ".join(MEASURES))
    parser.add_argument("--small", action="store_true", help="only to see that it all runs")
    asked = parser.parse_args()
    if unknown := set(asked.names) - set(MEASURES):
        parser.error(f"There is no measure {min(unknown)!r}. Choose from {', '.join(MEASURES)}.")

    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    scale = measures.SMALL if asked.small else measures.Scale()
    print("| Measure | Aim | Found | Met | Name |\n|---|---|---|---|---|")
    with Postgres() as postgres:
        for name in asked.names or MEASURES:
            began = time.perf_counter()
            for label, aim, figure, met in MEASURES[name](postgres.url, scale):
                print(f"| {label} | {aim} | {figure} | {VERDICTS[met]} | `{name}` |", flush=True)
            print(f"{name} took {time.perf_counter() - began:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    main()
