"""People play while the site's parts are killed. docs/engineers/faults.md describes it."""

import math
import time
from collections import Counter
from contextlib import suppress
from random import Random

from games.rules.registry import GAMES
from tests.faults import checks
from tests.faults.cluster import kill
from tests.faults.people import LOST, TRY_LATER, Mirror, Sitter
from tests.support.waiting import until

FAULTS = ("daphne", "worker", "beat", "redis", "postgres")
HEAVIER_FAULTS = ("every daphne", "every worker")
CLOCK = {"bank": 3600, "increment": 0}
# A seat's moves for each fault, so few that a match outlasts them all.
RATION = {"cities": 8}
USUAL_RATION = 2
TIMEOUT = 240
"""Seconds. It only ends a run that has gone wrong."""


class Run:
    def __init__(self, cluster, seed, say=print):
        self.cluster, self.chance, self.say = cluster, Random(seed), say
        first, second = cluster.servers
        self.people = [[one, second.client(one.name, one.token)] for one in first.players(4)]
        self.host = self.people[0][0]
        self.sitters, self.rations, self.deserted, self.outages = [], {}, set(), []
        self.mirror = Mirror(self.people[0], seed)
        self.mirror.start()
        cluster.callback(self._send_home)

    def play(self, rounds):
        """The complaints of each check that has any."""
        for number in range(rounds):
            self._open_tables(number)
            faults = [*FAULTS, *(HEAVIER_FAULTS if number else ())]
            for fault in self.chance.sample(faults, len(faults)):
                self._strike(fault)
            if not self._finish():
                break
        ways = Counter(way for sitter in self.sitters for way in sitter.ways)
        self.say(f"{self._answered()} moves answered, sent by {dict(ways)}")
        return {check.__name__: found for check in checks.EVERY if (found := list(check(self)))}

    def ask(self, path):
        def answer():
            with suppress(*LOST):
                body = self.host.http.get(path).json()
                return body.get("code") not in TRY_LATER and body

        return until(answer, TIMEOUT)

    def _open_tables(self, number):
        slug, clients = f"league-{number}", [servers[0] for servers in self.people]
        terms = {"slug": slug, "name": slug, "game": "two-cities", "seats": 3, "clock": CLOCK}
        self.host.post("leagues/", **terms)
        for client in clients:
            client.post(f"leagues/{slug}/join/")
        (division,) = self.host.post(f"leagues/{slug}/seasons/")["divisions"]
        for match in division["matches"]:
            self._sit(match, haste=self.chance.randint(1, 6))
        for game in GAMES:
            host, guest = self.chance.sample(clients, 2)
            self._sit(host.open_table(guest, game=game, bots=["easy"], clock=CLOCK), haste=1)
        # Nobody moves here until the faults are over, so its clock shows what an outage costs.
        self.witness = self.host.open_table(clients[1], clock=CLOCK)
        self._sit(self.witness, haste=0)
        self.deserted.add(self.host.open_table(bots=["easy"] * 2, clock={"bank": 10}))

    def _sit(self, match, haste):
        detail = self.ask(f"matches/{match}/")
        for servers in self.people:
            if servers[0].name in [seat["player"] for seat in detail["seats"]]:
                self.sitters.append(sitter := Sitter(servers, match, self.chance.random()))
                self.rations[sitter] = haste * RATION.get(detail["game"], USUAL_RATION)
                sitter.start()

    def _strike(self, fault):
        cluster, chance = self.cluster, self.chance
        parts = {
            "daphne": [chance.choice(cluster.servers)],
            "worker": [chance.choice(cluster.workers)],
            "beat": [cluster.beat],
            "redis": [cluster.redis],
            "postgres": [cluster.postgres],
            "every daphne": cluster.servers,
            "every worker": cluster.workers,
        }[fault]
        whole_site = fault in ("postgres", "every daphne")
        down = chance.uniform(4, 6) if whole_site else chance.uniform(0.5, 3)
        strike_at = self._answered() + chance.randint(1, 10)

        began, had = self._read_clock()
        for sitter, ration in self.rations.items():
            sitter.allowed += ration
        with suppress(AssertionError):  # If play has stuck, the checks will say where.
            until(lambda: self._answered() >= strike_at)
        for part in parts:
            kill(part)
        self.say(f"{fault}: killed for {down:.1f} s, after {self._answered()} moves")
        time.sleep(down)
        for part in parts:
            part.start()
        # Until a server beats again, clocks read as they did, whatever the outage will cost them.
        back = time.time()
        until(lambda: cluster.sql("SELECT 1 FROM games_uptime WHERE seen > %s", back), TIMEOUT)
        has = self._read_clock()[1]
        if whole_site:
            self.outages.append((had - has, time.monotonic() - began - down))

    def _read_clock(self):
        return time.monotonic(), self.ask(f"matches/{self.witness}/view/")["clocks"][0]["remaining"]

    def _finish(self):
        for sitter in self.sitters:
            sitter.allowed = math.inf
        progress, since = None, time.monotonic()
        while any(checks.endings(self)):
            if progress != (progress := self.cluster.sql("SELECT count(*) FROM games_move")):
                since = time.monotonic()
            if time.monotonic() > since + TIMEOUT or any(checks.errors(self)):
                return False
            time.sleep(0.5)
        return True

    def _answered(self):
        return sum(len(sitter.answered) for sitter in self.sitters)

    def _send_home(self):
        for client in (*self.sitters, self.mirror):
            client.done = True
