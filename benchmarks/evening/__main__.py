"""Plays an event evening against a real server, and prints each figure beside its aim.

It needs Linux, PostgreSQL, Redis and Chromium, and starts its own servers on loopback.
"""

import argparse
import resource
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace

from benchmarks.evening import event, parts
from benchmarks.evening.trial import SEATS, SMALL, Scale, Trial
from benchmarks.evening.visitor import RefusedError
from benchmarks.speed import plaza, usage
from benchmarks.speed.__main__ import VERDICTS
from benchmarks.speed.measures import Row
from tests.support.services import Postgres

PARTS = {
    "event": event.evening,
    "signup": parts.signup,
    "season": parts.season,
    "calendar": parts.calendar,
    "cities": parts.cities,
    "visit": parts.visit,
    "bots": parts.bots,
    "ruling": parts.ruling,
}
SAME_ON_EVERY_DATABASE = {"cities", "visit"}
DATABASES = ["embedded", "postgresql"]


def read_arguments() -> tuple[list[str], list[str], Scale]:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.evening", description=__doc__)
    add, full = parser.add_argument, Scale()
    add("names", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (default: all)")
    add("--database", choices=DATABASES, help="default: both, or with --small embedded")
    add("--small", action="store_true", help="only to see that it all runs")
    add("--players", type=int, help=f"a multiple of {SEATS} (default: {full.players})")
    add("--spectators", type=int, help=f"default: {full.spectators}")
    add("--rounds", type=int, help=f"default: {full.rounds}")
    add("--pace", type=float, help=f"mean seconds of thought for a move (default: {full.pace})")
    asked = parser.parse_args()
    if unknown := set(asked.names) - set(PARTS):
        parser.error(f"There is no part {min(unknown)!r}. Choose from {', '.join(PARTS)}.")
    ranges = {"players": (4, 10_000), "spectators": (0, 10_000), "rounds": (1, 20), "pace": (0, 30)}
    given = {name: value for name in ranges if (value := getattr(asked, name)) is not None}
    for name, value in given.items():
        least, most = ranges[name]
        if not least <= value <= most:
            parser.error(f"--{name} must be from {least} to {most:,}.")
    scale = replace(SMALL if asked.small else full, **given)
    if scale.players % SEATS:
        parser.error(f"--players must be a multiple of {SEATS}, so that nobody has a bye.")
    names = [name for name in PARTS if name in (asked.names or PARTS)]
    usual = ["embedded"] if asked.small else DATABASES
    return names, [asked.database] if asked.database else usual, scale


def rows_of(name: str, site: plaza.Plaza, scale: Scale) -> Iterator[Row]:
    """A part's own rows, and then those that every part has."""
    trial, logged = Trial(site, scale), len(site.server.errors())
    try:
        yield from PARTS[name](trial)
    except RefusedError as error:
        yield "The rest of this part", "It runs", f"Stopped by {error}", False
    if trial.trouble or name == "event":
        counts = "; ".join(f"{what}: {times:,}" for what, times in trial.trouble.most_common())
        yield "Refusals and time-outs", "", counts or "None", None
    if errors := site.server.errors()[logged:]:
        first = errors[0][:160].replace("|", "/")
        yield "Errors in the server's log", "", f"{len(errors):,} lines, from `{first}`", None
    if (status := site.server.process.poll()) is None:
        peak = usage.peak_kb(site.pid) * 1024 / 1e6
        yield "The server's peak memory", "Under 1 GB", f"{peak:,.0f} MB", peak < 1000
    else:
        yield "The server's peak memory", "Under 1 GB", f"It died, with status {status}", False


def report(names: list[str], database: str, postgres: str | None, scale: Scale) -> None:
    with plaza.running(postgres, limited=True, strict=False) as site:
        for name in names:
            began = time.perf_counter()
            for label, aim, figure, met in rows_of(name, site, scale):
                cells = label, aim, figure, VERDICTS[met], f"`{name}`", database
                print(f"| {' | '.join(cells)} |", flush=True)
            print(f"{name} took {time.perf_counter() - began:.0f} s", file=sys.stderr)


def main() -> None:
    names, databases, scale = read_arguments()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that its servers are stopped.
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print("| Measure | Aim | Found | Met | Part | Database |\n|---|---|---|---|---|---|")
    for database in databases:
        if not names:
            break
        with Postgres() if database == "postgresql" else nullcontext() as postgres:
            for together in [names] if scale.one_site else [[name] for name in names]:
                report(together, database, postgres.url if postgres else None, scale)
        names = [name for name in names if name not in SAME_ON_EVERY_DATABASE]


if __name__ == "__main__":
    main()
