"""Plaza as the load generator sees it: a real `serve`, and a database to count moves in."""

import os
import random
import signal
import sqlite3
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import cycle
from pathlib import Path
from typing import Any

import msgspec
import psycopg
from msgspec import Raw, Struct

from benchmarks.speed.load import Seat, Table
from tests.support.flooding import FLOODS, bare_socket, pour
from tests.support.server import ROOT, Server
from tests.support.services import Redis, scratch_database

LONGEST_STOCKING = 900
"""In seconds."""


class _Envelope(Struct, tag_field="type", tag="view"):
    seq: int
    turn: int
    legal: list[Raw]


class PlazaSeat(Seat):
    turn = 0

    async def read(self, message: bytes) -> None:
        try:
            seen = msgspec.json.decode(message, type=_Envelope)
        except msgspec.ValidationError:
            raise RuntimeError(f"The server said {message[:300]!r}") from None
        self.seq, self.turn, self.legal = seen.seq, seen.turn, seen.legal

    def request(self, move: Raw) -> bytes:
        return msgspec.json.encode({"type": "move", "turn": self.turn, "move": move})


class Plaza:
    def __init__(self, server: Any) -> None:
        self.server = server

    @property
    def pid(self) -> int:
        return int(self.server.process.pid)

    def stock(self, job: str, *arguments: object, package: str = "benchmarks.speed") -> str:
        """Calls a function of that package's `stock` in a process that has this site's settings."""
        call = f"import sys; sys.path.append({str(ROOT)!r}); from {package} import stock"
        server, shell = self.server, ["shell", "-v0", "-c", f"{call}; stock.{job}{arguments!r}"]
        return subprocess.check_output(
            [*server.program, *shell],
            env=server.env,
            cwd=server.folder,
            text=True,
            timeout=LONGEST_STOCKING,
        )

    def peak_kb_of(self, *command: str) -> int:
        server = self.server
        process = subprocess.Popen(
            [*server.program, *command], env=server.env, cwd=server.folder, stdout=sys.stderr
        )
        _pid, status, used = os.wait4(process.pid, 0)
        if status:
            raise RuntimeError(f"{command[0]} failed.")
        return used.ru_maxrss

    def tables(self, count: int, seats: int, game: str, under_way: bool = False) -> list[Table]:
        base, tables = self.server.url.replace("http", "ws", 1), list[Table]()
        for line in self.stock("tables", count, seats, game, under_way).splitlines():
            match, *tokens = line.split()
            address = f"{base}/ws/matches/{match}/"
            own = [PlazaSeat(address, {"Authorization": f"Bearer {each}"}) for each in tokens]
            tables.append(Table(match, own, random.Random(len(tables))))
        return tables

    def moves_stored(self, matches: list[str]) -> int:
        ids = ", ".join(f"'{match}'" for match in matches)
        return self.count(f"SELECT count(*) FROM games_move WHERE match_id IN ({ids})")

    def count(self, sql: str) -> int:
        """Asks the database itself, which costs the server nothing."""
        url, file = self.server.env.get("DATABASE_URL"), self.server.folder / "data/plaza.sqlite3"
        database: Any = psycopg.connect(url) if url else sqlite3.connect(file)
        with closing(database):
            return int(database.execute(sql).fetchone()[0])

    @contextmanager
    def bots(self, game: str, tables: int = 4) -> Iterator[None]:
        """Keeps tables of nothing but bots playing at full speed."""
        (host,), done = self.server.players(1), threading.Event()

        def top_up() -> None:
            for _ in range(tables - len(host.get("me/matches/")["results"])):
                host.post(f"matches/{host.open_table(game=game, bots=['normal'] * 3)}/resign/")

        def keep_up() -> None:
            while not done.wait(0.3):
                top_up()

        top_up()
        with _meanwhile(keep_up, done):
            yield

    @contextmanager
    def flood(self, game: str) -> Iterator[None]:
        """Someone who floods in each way in turn, never reads, and comes back when cut off."""
        (flooder, partner), done = self.server.players(2), threading.Event()
        path = f"/ws/matches/{flooder.open_table(partner, game=game)}/"

        def keep_flooding() -> None:
            for burst in cycle(FLOODS.values()):
                with suppress(OSError, AssertionError), bare_socket(flooder, path) as line:
                    line.settimeout(0.05)
                    pour(line, burst, times=1000)
                if done.is_set():
                    return

        with _meanwhile(keep_flooding, done):
            yield


@contextmanager
def _meanwhile(work: Callable[[], None], done: threading.Event) -> Iterator[None]:
    (thread := threading.Thread(target=work)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@contextmanager
def running(postgres: str | None, limited: bool = False, strict: bool = True) -> Iterator[Plaza]:
    """On a new database of that PostgreSQL and a Redis of its own, or else embedded.

    A `strict` run fails if the server logs an error.
    """
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        env = {"PLAZA_THROTTLE": "on" if limited else "off"}
        if postgres:
            redis = stack.enter_context(Redis())
            database = stack.enter_context(scratch_database(postgres))
            env |= {"REDIS_URL": redis.url, "DATABASE_URL": database}
        server = Server(folder, env)
        server.manage("migrate")  # On a busy machine it takes longer than a start may.
        stack.enter_context(server)
        stack.callback(_stop, server)
        yield Plaza(server)
        if strict and (errors := server.errors()):
            raise RuntimeError(f"The server logged errors: {errors[:5]}")


def _stop(server: Any) -> None:
    try:
        server.stop()
    except subprocess.TimeoutExpired:  # It is too far behind to stop when asked.
        server.stop(signal.SIGKILL)
