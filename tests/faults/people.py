"""Clients that keep going whatever happens, and remember what they were told."""

import json
import socket
import threading
import time
from contextlib import suppress
from random import Random

import httpx
from websockets.exceptions import WebSocketException

LOST = (OSError, httpx.TransportError, WebSocketException)
TRY_LATER = ("unavailable", "throttled")


class Persistent(threading.Thread):
    """Does `attempt` until it is done, through either server."""

    def __init__(self, clients, seed):
        super().__init__(daemon=True)
        self.clients, self.chance = clients, Random(seed)
        self.done, self.complaints = False, []

    def run(self):
        try:
            while not self.done:
                with suppress(*LOST):
                    self.attempt(self.chance.choice(self.clients))
                time.sleep(0.2)
        except Exception as error:
            self.complaints.append(f"{self} met {error!r}")


class Sitter(Persistent):
    """One seat. It never asks for news: its socket has to bring them, however late."""

    def __init__(self, clients, match, seed):
        super().__init__(clients, seed)
        self.match, self.view, self.pending = match, None, None
        self.allowed = 0
        """It waits at this turn, so that there is still play to disturb on a slow machine."""
        self.answered, self.sent, self.ways = [], [], []

    def __str__(self):
        return f"{self.clients[0].name} in {self.match}"

    def attempt(self, client):
        with client.socket(self.match, close_timeout=1) as line:
            if self._hear(line).get("code"):
                return
            while self.view["status"] not in ("finished", "aborted") and not self.done:
                if self.pending or self._choose():
                    self._send(line)
                else:
                    with suppress(TimeoutError):
                        self._hear(line, seconds=0.1)
            self.done = True

    def _choose(self):
        if self.view["legal"] and self.view["turn"] < self.allowed:
            move = self.chance.choice(self.view["legal"])
            self.pending = {"turn": self.view["turn"], "move": move}
            self.sent.append(self.pending)
        return self.pending

    def _send(self, line):
        way = self.chance.choices(["socket", "http", "twice", "both", "dropped"], [8, 2, 1, 1, 1])[
            0
        ]
        self.ways.append(way)
        for _ in range({"http": 0, "twice": 2}.get(way, 1)):
            line.send(type="move", **self.pending)
        if way == "dropped":
            line.connection.socket.shutdown(socket.SHUT_RDWR)
            raise ConnectionAbortedError
        answers = []
        if way in ("http", "both"):
            server = self.chance.choice(self.clients)
            response = server.http.post(f"matches/{self.match}/moves/", json=self.pending)
            answers.append(self._note(response.json()))
        if way != "http":
            line.send(type="ping")  # A socket answers in order, so the pong comes last.
            while (message := self._hear(line))["type"] != "pong":
                answers.append(message)
        self._settle({answer.get("code") for answer in answers})

    def _settle(self, codes):
        turn = self.pending["turn"]
        if "turn_conflict" in codes:
            # A copy of an earlier choice, sent just before a drop, may have overtaken this one.
            assert sum(sent["turn"] == turn for sent in self.sent) > 1, f"a conflict on {turn}"
        elif self.view["turn"] > turn:
            self.answered.append(self.pending)
        elif "illegal_move" not in codes:
            assert codes & {*TRY_LATER}, f"no answer on turn {turn}"
            time.sleep(0.5)
            return
        self.pending = None

    def _hear(self, line, seconds=60):
        return self._note(json.loads(line.connection.recv(timeout=seconds)))

    def _note(self, message):
        if "seq" in message and (not self.view or message["seq"] >= self.view["seq"]):
            self.view = message
        assert message.get("code") in (None, "illegal_move", "turn_conflict", *TRY_LATER), message
        return message


class Mirror(Persistent):
    """Follows the history by its cursor. Stop it with `caught_up`."""

    def __init__(self, clients, seed):
        super().__init__(clients, seed)
        self.lines, self.last_look = [], False

    def __str__(self):
        return "the mirror"

    def attempt(self, client):
        last_look = self.last_look
        after = {"cursor": self.lines[-1]["cursor"]} if self.lines else {}
        response = client.http.get("matches/export/", params=after)
        if response.is_success:
            self.lines += map(json.loads, response.text.splitlines())
            self.done = last_look
        else:
            assert response.json()["code"] in TRY_LATER, response.text
        time.sleep(0.5)

    def caught_up(self):
        self.last_look = True
        self.join(60)
        return self.lines
