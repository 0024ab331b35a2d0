"""boardgame.io with `bgio-postgres`, running the game in boardgame_io/server.js."""

import os
import random
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import httpx
import msgspec
import psycopg
from msgspec import Raw, Struct

from benchmarks.speed.load import Seat, Table
from tests.support.ports import free_port
from tests.support.services import scratch_database
from tests.support.waiting import until

FOLDER = Path(__file__).with_name("boardgame_io")
MOVES_EACH = 21
"""As in Between Two Cities: seven turns of a pick and two placements."""

_EVENT = b"42/tiles,"
_BARE_VIEW_BYTES, _PREVIEW_BYTES = 1730, 43


class _View(Struct):
    legal: list[Raw]


class _State(Struct):
    view: _View = msgspec.field(name="G")
    seq: int = msgspec.field(name="_stateID")


class _Sync(Struct):
    state: _State


class RivalSeat(Seat):
    """It speaks Socket.IO, as boardgame.io's own client does once it is on a WebSocket."""

    def __init__(self, port: int, match: str, player: str, credentials: str) -> None:
        super().__init__(f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket")
        self.match, self.player, self.credentials = match, player, credentials

    async def greet(self) -> None:
        await self.socket.recv()
        await self.socket.send("40/tiles,")
        await self.socket.recv()
        await self.socket.send(_event("sync", self.match, self.player, self.credentials), text=True)

    async def open(self) -> None:
        await super().open()
        await self.socket.recv()  # Only with this `matchData` is it among the match's readers.

    async def read(self, message: bytes) -> None:
        if message == b"2":
            await self.socket.send("3")
            return
        kind, _match, body, *_ = msgspec.json.decode(message[len(_EVENT) :], type=list[Raw])
        if bytes(kind) == b'"update"':
            state = msgspec.json.decode(body, type=_State)
        elif bytes(kind) == b'"sync"':
            state = msgspec.json.decode(body, type=_Sync).state
        else:
            return
        self.seq, self.legal = state.seq, state.view.legal

    def request(self, move: Raw) -> bytes:
        who = {"playerID": self.player, "credentials": self.credentials}
        action = {"type": "MAKE_MOVE", "payload": {"type": "place", "args": [move], **who}}
        return _event("update", action, self.seq, self.match, self.player)


def _event(*parts: object) -> bytes:
    return _EVENT + msgspec.json.encode(parts)


class Rival:
    def __init__(self, pid: int, port: int, database: str, http: httpx.Client) -> None:
        self.pid, self.port, self.database, self.http = pid, port, database, http

    def tables(self, count: int, seats: int, view_bytes: float) -> list[Table]:
        """Their views are padded to that mean size."""
        previews = round((view_bytes - _BARE_VIEW_BYTES) / _PREVIEW_BYTES)
        setup = {"movesEach": MOVES_EACH, "previews": previews}
        made = [self._post("create", numPlayers=seats, setupData=setup) for _ in range(count)]
        return [self._fill(each["matchID"], seats) for each in made]

    def moves_stored(self, matches: list[str]) -> int:
        log = 'SELECT count(*) FROM "Games", json_array_elements(log) entry WHERE id = ANY(%s)'
        with psycopg.connect(self.database) as database:
            found = database.execute(f"{log} AND entry->'action'->>'type' = 'MAKE_MOVE'", [matches])
            return int(found.fetchall()[0][0])

    def _fill(self, match: str, seats: int) -> Table:
        joined = [self._post(f"{match}/join", playerName=f"p{n}") for n in range(seats)]
        own = [RivalSeat(self.port, match, j["playerID"], j["playerCredentials"]) for j in joined]
        return Table(match, own, random.Random(0))

    def _post(self, path: str, **body: object) -> Any:
        return self.http.post(path, json=body).raise_for_status().json()


@contextmanager
def running(postgres: str) -> Iterator[Rival]:
    if not (FOLDER / "node_modules").exists():
        install = ["npm", "install", "--no-package-lock", "--ignore-scripts", "--silent"]
        subprocess.run(install, cwd=FOLDER, check=True)
    port, env = free_port(), os.environ | {"NODE_ENV": "production"}
    with (
        scratch_database(postgres) as database,
        httpx.Client(base_url=f"http://127.0.0.1:{port}/games/tiles/", trust_env=False) as http,
        subprocess.Popen(["node", "server.js", str(port), database], cwd=FOLDER, env=env) as node,
    ):

        def answers() -> bool:
            with suppress(httpx.ConnectError):
                return http.get("").is_success
            return False

        try:
            until(answers)
            yield Rival(node.pid, port, database, http)
        finally:
            node.terminate()
