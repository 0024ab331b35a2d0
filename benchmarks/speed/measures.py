"""One function for each thing that is measured. Each yields rows: measure, aim, figure, met."""

import asyncio
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from statistics import median

import httpx

from benchmarks.speed import load, plaza, rival, usage
from benchmarks.speed.load import Pace, Run, Site, Table
from tests.support.ports import free_port
from tests.support.server import ROOT
from tests.support.waiting import until

Row = tuple[str, str, str, bool | None]

GAME, SEATS = "two-cities", 4
ONE_AT_A_TIME = load.to_the_end(pause=0.01)


@dataclass(frozen=True)
class Scale:
    runs: int = 5
    long_runs: int = 3
    busy_tables: int = 20
    crowd_tables: int = 1000
    crowd_rate: int = 100
    seconds: int = 15
    waiting: int = 10_000
    stored: int = 3000


SMALL = Scale(1, 1, busy_tables=2, crowd_tables=10, crowd_rate=10, seconds=2, waiting=50, stored=5)


def against_boardgame_io(postgres: str, scale: Scale) -> Iterator[Row]:
    with plaza.running(postgres, limited=True) as ours, rival.running(postgres) as theirs:
        tables = ours.tables(1 + (scale.busy_tables + 1) * (scale.runs + 1), SEATS, GAME)
        view_bytes = load.run(ours, [tables.pop()], load.to_the_end()).view_bytes
        alike = theirs.tables(len(tables), SEATS, view_bytes)
        sides: list[tuple[Site, list[Table]]] = [(ours, tables), (theirs, alike)]
        busy = _in_turn(sides, scale.busy_tables, load.to_the_end(), scale.runs)
        alone = _in_turn(sides, 1, ONE_AT_A_TIME, scale.runs)

    def pair(runs: list[list[Run]], figure: Callable[[Run], float], form: str) -> str:
        return " against ".join(form.format(_middle(own, figure)) for own in runs)

    ratio = _middle(busy[0], _rate) / _middle(busy[1], _rate)
    label = f"Moves a second for one server process, at {scale.busy_tables} tables, limits on"
    figure = f"{pair(busy, _rate, '{:.0f}')}: {ratio:.2f} times"
    yield label, "2 times boardgame.io's", figure, ratio >= 2
    spread = " against ".join(f"{min(map(_rate, o)):.0f} to {max(map(_rate, o)):.0f}" for o in busy)
    yield "Its slowest and fastest runs", "", spread, None
    yield "The server's CPU a move", "", pair(busy, lambda run: run.server_cpu, "{:.2f} ms"), None
    yield "The generator's CPU a move", "", pair(busy, lambda run: run.own_cpu, "{:.2f} ms"), None
    yield (
        "Mean size of a view",
        "",
        pair(busy, lambda run: run.view_bytes / 1000, "{:.1f} KB"),
        None,
    )
    met = _middle(alone[0], _p50) <= _middle(alone[1], _p50)
    label = "Move to all seats at one table, median"
    yield label, "No slower than boardgame.io", pair(alone, _p50, "{:.1f} ms"), met


def crowd(postgres: str, scale: Scale) -> Iterator[Row]:
    async def play(site: Site, tables: list[Table]) -> tuple[list[Run], int]:
        before, pace = usage.resident_kb(site.pid), load.steadily(scale.crowd_rate, scale.seconds)
        async with load.seated(tables):
            runs = [await load.timed(site, tables, pace) for _ in range(scale.long_runs)]
            return runs, usage.resident_kb(site.pid) - before

    with plaza.running(postgres) as site:
        warm_up, *tables = site.tables(1 + scale.crowd_tables, SEATS, GAME, under_way=True)
        load.run(site, [warm_up], load.to_the_end())
        runs, grown = asyncio.run(play(site, tables))

    sockets, p99s = SEATS * len(tables), [run.percentile(99) for run in runs]
    label = f"{len(tables):,} tables, {sockets:,} sockets and {scale.crowd_rate} moves a second"
    figure = (
        f"Median {_middle(runs, _p50):.1f} ms, p99 {median(p99s):.0f} ms (worst run "
        f"{max(p99s):.0f} ms). All {sum(len(run.milliseconds) for run in runs):,} were stored."
    )
    yield label, "p99 under 100 ms in every run, and no move lost", figure, max(p99s) < 100
    each = grown / sockets
    yield "Memory for each open socket", "Under 50 KB", f"{each:.0f} KB", each < 50


def idle(postgres: str, scale: Scale) -> Iterator[Row]:
    with plaza.running(None) as embedded, plaza.running(postgres) as served:
        sites = {"embedded": embedded, "on PostgreSQL": served}
        for site in sites.values():
            site.stock("waiting", scale.waiting)
        time.sleep(2)
        before = [usage.cpu_seconds(site.pid) for site in sites.values()]
        time.sleep(scale.seconds)
        for (kind, site), used in zip(sites.items(), before, strict=True):
            share = (usage.cpu_seconds(site.pid) - used) / scale.seconds
            label = f"An idle site with {scale.waiting:,} turn-based matches waiting, {kind}"
            yield label, "Under 3% of a core", f"{share:.1%}", share < 0.03


def growth(postgres: str, scale: Scale) -> Iterator[Row]:
    with plaza.running(postgres) as small, plaza.running(postgres) as large:
        small.stock("finished", scale.stored)
        large.stock("finished", 10 * scale.stored)
        sides = [(site, site.tables(scale.runs + 1, SEATS, GAME)) for site in (small, large)]
        few, many = (_middle(runs, _p50) for runs in _in_turn(sides, 1, ONE_AT_A_TIME, scale.runs))
    label = f"The median move with {scale.stored:,} stored matches, and with ten times as many"
    figure = f"{few:.1f} ms and {many:.1f} ms: {many / few - 1:+.0%}"
    yield label, "Within 20%", figure, many <= 1.2 * few


def start(postgres: str, scale: Scale) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        _first, *later = (_seconds_to_a_page(folder) for _ in range(1 + scale.long_runs))
    label = "Second start of `scripts/run`, to the first page"
    yield label, "Under 3 s", f"{median(later):.1f} s", median(later) < 3


def one_table(postgres: str, scale: Scale) -> Iterator[Row]:
    for kind, url, sizes in (("embedded", None, [4, 7]), ("on PostgreSQL", postgres, [4])):
        with plaza.running(url) as site:
            tables = {n: site.tables(2 * (scale.long_runs + 1), n, GAME) for n in sizes}
            for when, bots in (("alone", nullcontext()), ("while bots think", site.bots(GAME))):
                with bots:
                    for seats, own in tables.items():
                        (runs,) = _in_turn([(site, own)], 1, ONE_AT_A_TIME, scale.long_runs)
                        label = f"One table of {seats}, {kind}, {when}"
                        met = _middle(runs, _p50) < 25
                        yield label, "Median under 25 ms", _median_and_p95(runs), met


def flood(postgres: str, scale: Scale) -> Iterator[Row]:
    with plaza.running(postgres, limited=True) as site:
        tables = site.tables(2 * (scale.runs + 1), SEATS, GAME)
        for when, flooding in (("alone", nullcontext()), ("beside a flood", site.flood(GAME))):
            with flooding:
                (runs,) = _in_turn([(site, tables)], 1, ONE_AT_A_TIME, scale.runs)
            yield f"One table with rate limits on, {when}", "", _median_and_p95(runs), None


def backup(postgres: str, scale: Scale) -> Iterator[Row]:
    with plaza.running(postgres) as site:
        site.stock("finished", scale.stored)
        site.server.stop()
        for command in (("backup", "site.zip"), ("restore", "site.zip", "--replace")):
            began = time.perf_counter()
            peak = site.peak_kb_of(*command)
            figure = f"{time.perf_counter() - began:.0f} s, in {peak / 1024:.0f} MB of memory"
            yield f"`{command[0]}` of {scale.stored:,} matches on PostgreSQL", "", figure, None


def _median_and_p95(runs: list[Run]) -> str:
    p95 = _middle(runs, lambda run: run.percentile(95))
    return f"Median {_middle(runs, _p50):.1f} ms, p95 {p95:.1f} ms"


def _in_turn(
    sides: Sequence[tuple[Site, list[Table]]], at_once: int, pace: Pace, runs: int
) -> list[list[Run]]:
    """The runs of each side, after one to warm up. They use up its tables."""

    def round_of_runs(pace: Pace) -> list[Run]:
        return [load.run(site, [own.pop() for _ in range(at_once)], pace) for site, own in sides]

    round_of_runs(load.to_the_end())
    return [list(own) for own in zip(*(round_of_runs(pace) for _ in range(runs)), strict=True)]


def _seconds_to_a_page(folder: str) -> float:
    unwanted = ("DATABASE_URL", "REDIS_URL", "PYTHONDONTWRITEBYTECODE")
    env = {k: v for k, v in os.environ.items() if k not in unwanted} | {"PLAZA_DATA_DIR": folder}
    port = free_port()
    with httpx.Client(timeout=60, trust_env=False) as http:

        def page() -> httpx.Response | None:
            with suppress(httpx.ConnectError):
                return http.get(f"http://127.0.0.1:{port}/").raise_for_status()
            return None

        began, command = time.perf_counter(), [ROOT / "scripts/run", "--port", str(port)]
        with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL) as server:
            try:
                until(page, seconds=300)
                return time.perf_counter() - began
            finally:
                server.terminate()


def _middle(runs: list[Run], figure: Callable[[Run], float]) -> float:
    return median(map(figure, runs))


def _rate(run: Run) -> float:
    return run.rate


def _p50(run: Run) -> float:
    return run.percentile(50)
