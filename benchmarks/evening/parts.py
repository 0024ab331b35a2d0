"""What else an evening asks of a site. Each part yields rows: measure, aim, figure, met."""

import asyncio
import re
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, suppress
from statistics import median
from typing import Any

import httpx

from benchmarks.evening import bystanders
from benchmarks.evening.event import arrival_row, arrive, moves_row
from benchmarks.evening.trial import PASSWORD, SEATS, Trial, duration, spread
from benchmarks.evening.visitor import Message, RefusedError, Visitor, form, within
from benchmarks.speed.measures import Row
from tests.support import chromium

GUESSES = 20
CALENDAR_POLLS = 5
LOOK_EVERY = 0.25
"""Seconds between looks at the database, for work that goes on in the background."""


def signup(trial: Trial) -> Iterator[Row]:
    async def join(member: Visitor) -> None:
        await member.sign_up()
        await member.visit("Home page", "/")

    async def everyone() -> list[float]:
        async with AsyncExitStack() as stack:
            for member in members:
                await stack.enter_async_context(member)
            return await arrive(trial, members, join)

    async def guess(name: str) -> int:
        """The status for the right password, after many wrong ones."""
        async with Visitor(trial) as guesser:
            page = await guesser.visit("Sign-in page", path := "/accounts/login/")
            for password in [*(f"wrong guess {n}" for n in range(GUESSES)), PASSWORD]:
                data = form(page, login=name, password=password)
                response = await guesser.request("Guess", "POST", path, [200, 302, 429], data=data)
            return response.status_code

    members = [Visitor(trial, f"member{n}") for n in range(trial.scale.players)]
    yield arrival_row("people sign up", asyncio.run(everyone()), len(members))
    if not (known := next((member for member in members if member.signed_in), None)):
        raise RefusedError("having no account to guess at")
    stopped = asyncio.run(guess(known.name)) != 302
    label = f"One account's right password, after {GUESSES} wrong ones"
    yield label, "Refused", "Refused" if stopped else "Let in", stopped


def season(trial: Trial) -> Iterator[Row]:
    scale = trial.scale
    tables = bystanders.tables_for(2 * scale.wait_limit)
    stocked = trial.stock("league", "large", scale.league, tables)
    with bystanders.playing(trial, stocked["bystanders"]) as waits:
        started, figure = _start_season(trial, "large", stocked["organiser"])
    yield f"A season of {scale.league:,} players starts", "", figure, None
    label, aim, figure, met = moves_row("A move at another table meanwhile", waits)
    yield label, aim, figure, met and started


def calendar(trial: Trial) -> Iterator[Row]:
    async def poll() -> tuple[httpx.Response, int, list[float]]:
        async with Visitor(trial) as reader:
            first = await reader.request("Calendar", "GET", path)
            await asyncio.sleep(1.1)  # A time of day in the file would now be another.
            for _ in range(CALENDAR_POLLS):
                await reader.request("Calendar", "GET", path)
            known = {"If-None-Match": first.headers.get("ETag", "")}
            last = await reader.request("Calendar", "GET", path, [200, 304], headers=known)
            return first, last.status_code, reader.seconds["Calendar"]

    stocked = trial.stock("league", "polled", trial.scale.league, 0)
    if not _start_season(trial, "polled", stocked["organiser"])[0]:
        raise RefusedError("a season that did not start")
    path = "/leagues/polled/fixtures.ics"
    response, status, (first, *again, conditional) = asyncio.run(poll())
    label = f"`fixtures.ics` of {trial.scale.league:,} players, asked for again"
    size = f"{len(response.content) / 1000:,.0f} KB"
    figure = f"{duration(median(again))}, after {duration(first)} for the first {size}"
    yield label, "Cached: under half the first time", figure, median(again) < first / 2
    yield "The same with its `ETag`", "304", f"{status} in {duration(conditional)}", status == 304


def cities(trial: Trial) -> Iterator[Row]:
    async def play(seat: Visitor) -> bool:
        async with seat:
            match = seat.play(stocked["match"], min(trial.scale.pace, 0.05))
            return await within(2 * trial.scale.wait_limit, trial, "Match", match)

    async def everyone() -> bool:
        return all(await asyncio.gather(*map(play, seats)))

    stocked = trial.stock("table", "cities", trial.scale.cities_seats)
    seats = [Visitor(trial, token=token) for token in stocked["tokens"]]
    ended = asyncio.run(everyone())
    most = max(seats, key=lambda seat: seat.wire_bytes)
    figure = (
        f"{most.wire_bytes / 1000:,.0f} KB, for {most.message_bytes / 1000:,.0f} KB of messages"
    )
    label = f"One seat's socket, over a match of Cities for {len(seats)}"
    figure += "" if ended else ". The match did not end."
    yield label, "Under 400 KB on the wire", figure, ended and most.wire_bytes < 400_000


_FETCHED = """() => performance.getEntriesByType("resource")
    .filter((file) => file.name.includes("/static/") && file.transferSize > 0).length"""


def visit(trial: Trial) -> Iterator[Row]:
    from playwright.sync_api import Error

    def browse() -> int:
        """How many files were asked of the server, whether it sent them or said 304."""
        asked = 0
        for path in stocked["paths"]:
            try:
                response = page.goto(trial.url + path, wait_until="networkidle")
            except Error as error:
                raise RefusedError(f"{path}, {type(error).__name__}") from None
            if not response.ok:
                raise RefusedError(f"{path}, {response.status}")
            asked += page.evaluate(_FETCHED)
        return asked

    def note(response: Any) -> None:
        if "/static/" in response.url:
            files.setdefault(response.url, response.headers)

    stocked, files = trial.stock("pages"), dict[str, dict[str, str]]()
    with chromium.launch() as browser:
        # A service worker would hide from the page whether a file came over the network.
        context = browser.new_context(service_workers="block")
        session = stocked["session"].items()
        context.add_cookies([{"name": k, "value": v, "url": trial.url} for k, v in session])
        context.add_init_script("performance.setResourceTimingBufferSize(10000)")
        context.set_default_timeout(1000 * trial.scale.wait_limit)
        (page := context.new_page()).on("response", note)
        first = browse()
        time.sleep(trial.scale.between_visits)
        second = browse()
        browser.close()

    label = (
        f"Scripts, styles and art asked for on a second visit, {trial.scale.between_visits} s on"
    )
    yield label, "None", f"{second}, after {first} on the first", first > 0 and second == 0
    lasting = sum(
        "immutable" in headers.get("cache-control", "") and bool(re.search("[0-9a-f]{8}", url))
        for url, headers in files.items()
    )
    figure = f"{lasting} of {len(files)}"
    yield "Those with a hashed address, and immutable", "All", figure, 0 < lasting == len(files)
    texts = [h for h in files.values() if re.search("text|script|svg", h.get("content-type", ""))]
    plain = sum(
        "content-encoding" not in h and int(h.get("content-length", 0)) > 1000 for h in texts
    )
    yield "Text files over 1 KB sent uncompressed", "None", f"{plain} of {len(texts)}", not plain


def bots(trial: Trial) -> Iterator[Row]:
    scale, waits = trial.scale, list[float]()

    async def play(token: str) -> bool:
        since: float | None = None

        def seen(view: Message | None) -> None:
            nonlocal since
            now = time.perf_counter()
            if since:
                waits.append(now - since)
            since = now if view and view.awaiting and view.seat not in view.awaiting else None

        async with Visitor(trial, token=token) as host:
            table = {"game": "cities", "seats": SEATS, "bots": ["normal"] * (SEATS - 1)}
            try:
                made = await host.request("Table", "POST", "/api/v1/matches/", [201], json=table)
                with suppress(TimeoutError):
                    async with asyncio.timeout(scale.bot_seconds):
                        await host.play(made.json()["id"], scale.pace, seen)
            except RefusedError:
                return False
            seen(None)  # A bot that has yet to move has been late for this long.
            return True

    async def everyone() -> bool:
        return all(await asyncio.gather(*map(play, stocked["tokens"])))

    stocked = trial.stock("accounts", scale.bot_tables)
    met = asyncio.run(everyone()) and bool(waits) and max(waits) < 2
    yield f"A bot's move, with bots at {scale.bot_tables} tables", "Under 2 s", spread(waits), met


def ruling(trial: Trial) -> Iterator[Row]:
    scale, server = trial.scale, trial.site.server
    server.stop()  # Writing the history holds the database for long.
    stocked = trial.stock("history", scale.history, bystanders.tables_for(4 * scale.wait_limit))
    server.start()
    players = ", ".join(map(str, stocked["its_players"]))
    rated = f"SELECT sum(matches) FROM leaderboards_rating WHERE player_id IN ({players})"
    due, path = trial.site.count(rated) - SEATS, f"/api/v1/matches/{stocked['oldest']}/rulings/"
    with bystanders.playing(trial, stocked["bystanders"]) as waits:
        began, caught_up = time.perf_counter(), None
        answered = _post(trial, "Ruling", path, stocked["staff"], action="void", reason="A trial.")
        for _ in range(int(3 * scale.wait_limit / LOOK_EVERY)):
            if trial.site.count(rated) == due:
                caught_up = time.perf_counter() - began
                break
            time.sleep(LOOK_EVERY)
    label = f"Staff void the oldest of {scale.history:,} rated matches"
    figure = duration(answered) if answered else "No response"
    yield label, "Answered within 1 s", figure, answered is not None and answered <= 1
    figure = f"After {duration(caught_up)}" if caught_up else "Not in the time allowed"
    yield "Its players' ratings catch up", "They do", figure, caught_up is not None
    yield moves_row("A move at another table meanwhile", waits)


def _start_season(trial: Trial, slug: str, token: str) -> tuple[bool, str]:
    """Starts it, and waits for its last match. Says whether it started, and how long that took."""
    began = changed = time.perf_counter()
    answered, matches = _post(trial, "Season start", f"/api/v1/leagues/{slug}/seasons/", token), 0
    answer = f"A response in {duration(answered)}" if answered else "No response"
    for _ in range(int(trial.scale.wait_limit / LOOK_EVERY)):
        made = trial.site.count(f"SELECT count(*) FROM games_match WHERE league = '{slug}'")
        if made != matches:
            matches, changed = made, time.perf_counter()
        elif matches and time.perf_counter() - changed > trial.scale.quiet:
            return True, f"{answer}, and all {matches:,} matches in {duration(changed - began)}"
        time.sleep(LOOK_EVERY)
    return False, f"{answer}, and only {matches:,} matches in the time allowed"


def _post(trial: Trial, what: str, path: str, token: str, **body: str) -> float | None:
    """The seconds until the API said 201, if it did."""

    async def post() -> float | None:
        async with Visitor(trial, token=token) as caller:
            request = caller.request(what, "POST", path, [201], json=body)
            done = await within(trial.scale.wait_limit, trial, what, request)
            return caller.seconds[what][0] if done else None

    return asyncio.run(post())
