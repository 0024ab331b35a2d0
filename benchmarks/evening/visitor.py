"""One person's browser: its cookies, its cached files, and the sockets and polls of its page."""

import asyncio
import random
import re
import ssl
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, Self

import httpx
import msgspec
from msgspec import Raw, Struct
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from benchmarks.evening.trial import PASSWORD, Trial

MOST_TRIES = 60
MOST_MESSAGES = 20_000
"""On one socket, and of one page's polls."""
RETRY_SECONDS = 5
"""How long a person waits after an error that names no time."""

_NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # Spares each client the loading of certificates.
_SOCKET_FAILURES = (OSError, WebSocketException)


class RefusedError(Exception):
    """The server would not do it, however often it was asked."""


class Turn(Struct):
    id: str


class Message(Struct):
    """As much as is needed of any socket's message."""

    type: str
    code: str = ""
    status: str | int = ""
    seat: int | None = None
    turn: int = 0
    awaiting: Sequence[int] = ()
    legal: Sequence[Raw] = ()
    turns: Sequence[Turn] = ()


class Visitor:
    def __init__(self, trial: Trial, name: str = "", token: str = "") -> None:
        self.trial, self.name, self.chance = trial, name, random.Random(name or token)
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.http = httpx.AsyncClient(
            base_url=trial.url,
            headers=self.headers,
            timeout=trial.scale.wait_limit,
            trust_env=False,
            verify=_NO_TLS,
        )
        self.signed_in = False
        self.seconds: dict[str, list[float]] = defaultdict(list)
        """How long each kind of thing took, with its retries."""
        self.wire_bytes = self.message_bytes = 0
        """Received on the sockets of matches."""
        self.told: dict[str, float] = {}
        """When they first learnt of each match of theirs."""
        self.news = asyncio.Event()
        self._fresh_until: dict[str, float] = {}
        self._page_tasks: list[asyncio.Task[None]] = []

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._leave_page()
        await self.http.aclose()

    async def request(
        self,
        what: str,
        method: str,
        path: str,
        expect: Sequence[int] = (200,),
        tries: int = MOST_TRIES,
        **options: Any,
    ) -> httpx.Response:
        """Counts each refusal or time-out, and tries again as long as that might help."""
        began = time.perf_counter()
        give_up = began + self.trial.scale.entry_limit
        for left in reversed(range(tries)):
            wait = float(RETRY_SECONDS)
            try:
                response = await self.http.request(method, path, **options)
            except httpx.TransportError as error:
                cause = type(error).__name__
            else:
                if (status := response.status_code) in expect:
                    self.seconds[what].append(time.perf_counter() - began)
                    return response
                cause, wait = str(status), float(response.headers.get("Retry-After", wait))
                if response.is_client_error and status != 429:
                    left = 0
            self.trial.trouble[f"{what}, {cause}"] += 1
            if not left or time.perf_counter() + wait > give_up:
                break
            await asyncio.sleep(wait + self.chance.random())
        raise RefusedError(f"{what}, {cause}")

    async def visit(self, what: str, path: str) -> str:
        """Loads a page and the files that it names, and keeps its socket and its poll going."""
        await self._leave_page()
        page = (await self.request(what, "GET", path)).text
        self._note_tables(page)
        for file in re.findall(r'(?:src|href)="(/static/[^"]+)"', page):
            if self._fresh_until.get(file, 0) < time.perf_counter():
                caching = (await self.request("File", "GET", file)).headers.get("Cache-Control", "")
                kept = re.search(r"max-age=(\d+)", caching)
                self._fresh_until[file] = time.perf_counter() + (int(kept[1]) if kept else 0)
        self._page_tasks.append(asyncio.create_task(self._poll(path, page)))
        if self.signed_in:
            self._page_tasks.append(asyncio.create_task(self._hear_alerts()))
        return page

    async def submit(self, what: str, page: str, path: str, **fields: str) -> None:
        await self.request(what, "POST", path, expect=[302], data=form(page, **fields))

    async def sign_in(self) -> None:
        page = await self.visit("Sign-in page", path := "/accounts/login/")
        await self.submit("Sign-in", page, path, login=self.name, password=PASSWORD)
        self.signed_in = True

    async def sign_up(self) -> None:
        page = await self.visit("Sign-up page", path := "/accounts/signup/")
        await self.submit("Sign-up", page, path, username=self.name, password1=PASSWORD)
        self.signed_in = True

    async def think(self, pace: float) -> None:
        await asyncio.sleep(self._thought(pace))

    async def play(
        self, match: str, pace: float, seen: Callable[[Message], None] = lambda view: None
    ) -> None:
        """Makes random moves until the match ends. Without a seat, it watches."""
        for failures in range(MOST_TRIES):
            try:
                async with self._socket(f"/ws/matches/{match}/?chat=true", metered=True) as socket:
                    return await self._play_on(socket, pace, seen)
            except _SOCKET_FAILURES as error:
                await self._back_off("Match socket", error, failures)
        raise RefusedError("Match socket")

    async def _play_on(
        self, socket: ClientConnection, pace: float, seen: Callable[[Message], None]
    ) -> None:
        view, limit = Message("view"), self.trial.scale.wait_limit
        due: float | None = None
        sent: float | None = None
        for _ in range(MOST_MESSAGES):
            until = sent + limit if sent else due
            try:
                async with asyncio.timeout(until and until - time.perf_counter()):
                    data = await socket.recv(decode=False)
            except TimeoutError:
                if sent:
                    self.seconds["Move"].append(limit)
                    raise
                move = {"type": "move", "turn": view.turn, "move": self.chance.choice(view.legal)}
                due, sent = None, time.perf_counter()
                await socket.send(msgspec.json.encode(move), text=True)
                continue
            self.message_bytes += len(data)
            message, now = msgspec.json.decode(data, type=Message), time.perf_counter()
            if message.type == "error":
                sent = None
                if message.code != "illegal_move":  # A neighbour took the spot first.
                    self.trial.trouble[f"Match socket, {message.code}"] += 1
                    await asyncio.sleep(1)
            elif message.type == "view":
                if sent and message.turn > view.turn:
                    self.seconds["Move"].append(now - sent)
                    sent = None
                seen(view := message)
                if view.status in ("finished", "aborted"):
                    return
            due = (due or now + self._thought(pace)) if view.legal and not sent else None
        raise RefusedError("Match socket, too many messages")

    async def _hear_alerts(self) -> None:
        for failures in range(MOST_TRIES):
            try:
                async with self._socket("/ws/alerts/") as socket:
                    await socket.send('{"type": "here"}')
                    for _ in range(MOST_MESSAGES):
                        message = msgspec.json.decode(await socket.recv(), type=Message)
                        self._learn([turn.id for turn in message.turns])
                        if message.type == "error":
                            self.trial.trouble[f"Alert socket, {message.code}"] += 1
            except _SOCKET_FAILURES as error:
                await self._back_off("Alert socket", error, failures)

    async def _poll(self, path: str, page: str) -> None:
        """As htmx does for an event's page, at the interval that the page itself gives."""
        for _ in range(MOST_MESSAGES):
            asks = re.search(r'hx-trigger="every (\d+)s[^>]*"X-Seen": "([^"]*)"', page)
            if not asks:
                return
            await asyncio.sleep(int(asks[1]))
            headers = {"HX-Request": "true", "X-Seen": asks[2]}
            with suppress(RefusedError):
                response = await self.request("Poll", "GET", path, [200, 204], 1, headers=headers)
                self._note_tables(page := response.text or page)

    def _note_tables(self, page: str) -> None:
        self._learn(re.findall(r'id="own-(\w+)" href="/matches/', page))

    def _learn(self, matches: list[str]) -> None:
        for match in matches:
            if match not in self.told:
                self.told[match] = time.perf_counter()
                self.news.set()

    def _socket(self, path: str, metered: bool = False) -> connect:
        """It offers compression, as a browser does."""
        visitor = self

        class Metered(ClientConnection):
            def data_received(self, data: bytes) -> None:
                visitor.wire_bytes += len(data)
                super().data_received(data)

        cookies = "; ".join(f"{each.name}={each.value}" for each in self.http.cookies.jar)
        return connect(
            self.trial.url.replace("http", "ws", 1) + path,
            additional_headers=self.headers | {"Cookie": cookies, "Origin": self.trial.url},
            create_connection=Metered if metered else ClientConnection,
            open_timeout=self.trial.scale.wait_limit,
            close_timeout=0.2,
            ping_interval=None,
            proxy=None,
        )

    async def _back_off(self, what: str, error: Exception, failures: int) -> None:
        self.trial.trouble[f"{what}, {type(error).__name__}"] += 1
        await asyncio.sleep(min(0.4 * 2**failures, 10) * self.chance.uniform(0.5, 1))

    async def _leave_page(self) -> None:
        tasks, self._page_tasks = self._page_tasks, []
        for task in tasks:
            task.cancel()
        for outcome in await asyncio.gather(*tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome

    def _thought(self, pace: float) -> float:
        return pace * self.chance.uniform(0.5, 1.5)


def form(page: str, **fields: str) -> dict[str, str]:
    """The fields with the page's CSRF token."""
    if not (token := re.search(r'name="(csrfmiddlewaretoken)" value="(\w+)"', page)):
        raise RefusedError("a page without its form")
    return {token[1]: token[2], **fields}


async def within(seconds: float, trial: Trial, what: str, work: Awaitable[object]) -> bool:
    """Whether the work was done in time. If it was not, that is counted."""
    try:
        await asyncio.wait_for(work, seconds)
    except (TimeoutError, RefusedError):
        trial.trouble[f"{what}, given up"] += 1
        return False
    return True
