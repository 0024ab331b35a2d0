"""The evening itself: players sign in, check in, play Swiss rounds and reload the standings."""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from typing import Any

from benchmarks.evening import bystanders
from benchmarks.evening.bystanders import Waits
from benchmarks.evening.trial import MOVES_A_MATCH, Scale, Trial, duration, percentile, spread
from benchmarks.evening.visitor import RefusedError, Visitor, within
from benchmarks.speed.measures import Row

PAGE, API = "/events/evening/", "/api/v1/events/evening/"


@dataclass
class Round:
    began: float
    answered: float | None = None
    """Seconds until the organiser had a response."""
    told: list[float] = field(default_factory=list)
    """Seconds until each player knew their table."""
    matches: list[str] = field(default_factory=list)
    ended: bool = False


class Evening:
    def __init__(self, trial: Trial, stocked: dict[str, Any]) -> None:
        self.trial, self.scale, self.sessions = trial, trial.scale, stocked["players"]
        self.organiser = Visitor(trial, token=stocked["organiser"])
        self.players = [Visitor(trial, name) for name in self.sessions]
        self.spectators = [Visitor(trial, f"spectator{n}") for n in range(self.scale.spectators)]
        self.everyone = [*self.players, *self.spectators]
        self.checked_in: list[Visitor] = []
        self.entered: list[float] = []
        self.watching: list[float] = []
        self.rounds: list[Round] = []
        self.lags: list[float] = []

    async def run(self) -> None:
        async with AsyncExitStack() as stack:
            for visitor in (self.organiser, *self.everyone):
                await stack.enter_async_context(visitor)
            stack.callback(asyncio.create_task(self._time_own_lag()).cancel)
            stack.callback(asyncio.create_task(self._report_progress()).cancel)
            self.entered, self.watching = await asyncio.gather(
                arrive(self.trial, self.players, self._enter),
                arrive(self.trial, self.spectators, lambda each: each.visit("Standings", PAGE)),
            )
            late = [player for player in self.players if player not in self.checked_in]
            await self._each(late, self.scale.wait_limit, "Late check-in", self._let_in)
            for _ in range(self.scale.rounds):
                await asyncio.sleep(self.scale.interval)
                await self._play_round()
                if not self.rounds[-1].ended:
                    break
                await self._each(self.everyone, self.scale.wait_limit, "Reload", self._reload)

    async def _enter(self, player: Visitor) -> None:
        await player.sign_in()
        await self._check_in(player)

    async def _let_in(self, player: Visitor) -> None:
        """With a session made beforehand, so that the rounds are still of the full size."""
        if not player.signed_in:
            player.http.cookies.clear()
            player.http.cookies.update(self.sessions[player.name])
            player.signed_in = True
        await self._check_in(player)

    async def _check_in(self, player: Visitor) -> None:
        await player.submit("Check-in", await player.visit("Standings", PAGE), f"{PAGE}check-in/")
        await player.visit("Standings", PAGE)
        self.checked_in.append(player)

    async def _reload(self, visitor: Visitor) -> None:
        await asyncio.sleep(visitor.chance.uniform(0, self.scale.interval))
        await visitor.visit("Standings", PAGE)

    async def _play_round(self) -> None:
        self.rounds.append(now := Round(time.perf_counter()))
        scale, all_told = self.scale, asyncio.Event()

        async def start() -> None:
            await self.organiser.request("Round start", "POST", f"{API}rounds/", [201], json={})
            now.answered = time.perf_counter() - now.began

        async def play(player: Visitor) -> None:
            await asyncio.wait_for(player.news.wait(), scale.wait_limit)
            match, when = next(reversed(player.told.items()))
            now.told.append(when - now.began)
            now.matches.append(match)
            if len(now.told) == len(self.checked_in):
                all_told.set()
            await self._go_to_table(player, match)

        async def watch(spectator: Visitor) -> None:
            await asyncio.wait_for(all_told.wait(), scale.wait_limit)
            await self._go_to_table(spectator, spectator.chance.choice(now.matches))

        for player in self.players:
            player.news.clear()
        await asyncio.gather(
            within(scale.wait_limit, self.trial, "Round start", start()),
            self._each(self.checked_in, _round_limit(scale), "Match", play),
            self._each(self.spectators[::2], _round_limit(scale), "Watching", watch),
        )
        now.ended = await within(scale.wait_limit, self.trial, "Round end", self._round_end())

    async def _go_to_table(self, visitor: Visitor, match: str) -> None:
        await visitor.think(self.scale.pace)
        await visitor.visit("Match page", f"/matches/{match}/")
        await visitor.play(match, self.scale.pace)
        await visitor.think(self.scale.pace)
        await visitor.visit("Standings", PAGE)

    async def _round_end(self) -> None:
        for _ in range(int(self.scale.wait_limit)):
            rounds = (await self.organiser.request("Event", "GET", API)).json()["rounds"]
            if len(rounds) < len(self.rounds):
                break
            if rounds[-1]["status"] == "finished":
                return
            await asyncio.sleep(1)
        raise RefusedError("a round that did not end")

    async def _each(
        self,
        visitors: Sequence[Visitor],
        seconds: float,
        what: str,
        work: Callable[[Visitor], Awaitable[None]],
    ) -> None:
        await asyncio.gather(*(within(seconds, self.trial, what, work(each)) for each in visitors))

    async def _report_progress(self) -> None:
        for seconds in range(15, int(_evening_limit(self.scale)), 15):
            await asyncio.sleep(15)
            moves = sum(len(player.seconds["Move"]) for player in self.players)
            told = [len(each.told) for each in self.rounds]
            counts = f"{len(self.checked_in)} in, told {told}, {moves} moves"
            print(f"{seconds} s: {counts}, {dict(self.trial.trouble)}", file=sys.stderr)

    async def _time_own_lag(self) -> None:
        for _ in range(int(10 * _evening_limit(self.scale))):
            due = time.perf_counter() + 0.1
            await asyncio.sleep(0.1)
            self.lags.append(max(0, time.perf_counter() - due))


async def arrive(
    trial: Trial, visitors: Sequence[Visitor], get_in: Callable[[Visitor], Awaitable[object]]
) -> list[float]:
    """For each who got in, the seconds since the first could arrive."""
    began, taken = time.perf_counter(), []

    async def come(place: int, visitor: Visitor) -> None:
        await asyncio.sleep(trial.scale.arrival * place / len(visitors))
        await get_in(visitor)
        taken.append(time.perf_counter() - began)

    limit = trial.scale.entry_limit
    await asyncio.gather(*(within(limit, trial, "Entry", come(*v)) for v in enumerate(visitors)))
    return taken


def arrival_row(label: str, taken: list[float], count: int) -> Row:
    figure = f"{len(taken):,} got in" + (
        f", the last after {duration(max(taken))}" if taken else ""
    )
    met = len(taken) == count and max(taken) < 300
    return f"{count:,} {label} from one address", "All within 5 minutes", figure, met


def moves_row(label: str, waits: Waits, p99_too: bool = False) -> Row:
    seconds, failed = waits.seconds, len(waits.failures)
    met = bool(seconds) and not failed and max(seconds) <= 1
    figure = spread(seconds) + (f". {failed} failed." if failed else "")
    if p99_too:
        met = met and percentile(seconds, 99) < 0.25
    return label, "p99 under 250 ms, and none over 1 s" if p99_too else "None over 1 s", figure, met


def evening(trial: Trial) -> Iterator[Row]:
    scale = trial.scale
    tables = bystanders.tables_for(_evening_limit(scale))
    stocked = trial.stock("event", scale.players, scale.rounds, tables)
    with bystanders.playing(trial, stocked["bystanders"]) as waits:
        played = Evening(trial, stocked)
        asyncio.run(played.run())

    yield arrival_row("players sign in and check in", played.entered, scale.players)
    if scale.spectators:
        yield arrival_row("spectators open the event", played.watching, scale.spectators)
    starts = []
    for number, each in enumerate(played.rounds, 1):
        all_told = len(each.told) == scale.players
        last = max(each.told) if all_told else scale.wait_limit
        starts.append((each.began, each.began + max(last, each.answered or 0)))
        told = f"All told in {duration(last)}" if all_told else f"Only {len(each.told):,} told"
        answer = f"a response in {duration(each.answered)}" if each.answered else "no response"
        label = f"Round {number} of {scale.players:,} players starts, with everyone's page open"
        aim = "Every table playing, and its players told, within 5 s"
        yield label, aim, f"{told}. The organiser had {answer}.", all_told and last <= 5
    yield moves_row("A move at another table while a round starts", waits.during(starts), True)
    yield moves_row("A move at another table, over the whole evening", waits, True)
    ended = sum(each.ended for each in played.rounds)
    yield "Rounds played to their end", "All", f"{ended} of {scale.rounds}", ended == scale.rounds
    for label, what in {
        "A player's own move": "Move",
        "Loading the standings": "Standings",
        "A poll of an open page": "Poll",
        "Loading a match's page": "Match page",
    }.items():
        yield label, "", spread([s for one in played.everyone for s in one.seconds[what]]), None
    yield "How late the load generator itself ran", "", spread(played.lags), None


def _round_limit(scale: Scale) -> float:
    """Time for a match whose moves are made one after another, and for a long wait."""
    return MOVES_A_MATCH * scale.pace + scale.wait_limit


def _evening_limit(scale: Scale) -> float:
    each_round = scale.interval + _round_limit(scale) + 2 * scale.wait_limit
    return scale.entry_limit + scale.wait_limit + scale.rounds * each_round
