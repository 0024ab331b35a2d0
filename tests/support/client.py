"""A third party's program: real HTTP and real sockets, and nothing of ours imported."""

import json
import math
import random
import ssl

import httpx
from websockets.sync.client import connect

from tests.support.waiting import until

_NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # Spares each client the loading of certificates.


class Client:
    def __init__(self, url, name=None, token=None):
        self.url, self.name, self.token = url, name, token
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.http = httpx.Client(
            base_url=f"{url}/api/v1/",
            headers=self.headers,
            timeout=60,
            trust_env=False,
            verify=_NO_TLS,
        )

    def get(self, path, **query):
        return _json(self.http.get(path, params=query or None))

    def post(self, path, **body):
        return _json(self.http.post(path, json=body))

    def open_table(self, *guests, game="two-cities", bots=(), **more):
        """The id of a match of this client, these guests and these bots."""
        more.setdefault("seats", 1 + len(guests) + len(bots))
        match = self.post("matches/", game=game, bots=list(bots), **more)
        for guest in guests:
            guest.post(f"matches/{match['id']}/join/", invitation=match["invitation"])
        return match["id"]

    def view(self, match):
        return self.get(f"matches/{match}/view/")

    def finished(self, match):
        until(lambda: self.get(f"matches/{match}/")["status"] == "finished")
        return self.get(f"matches/{match}/")

    def socket(self, match=None, path=None, **options):
        address = self.url.replace("http", "ws", 1) + (path or f"/ws/matches/{match}/")
        options.setdefault("additional_headers", self.headers)
        return Socket(connect(address, proxy=None, max_queue=None, open_timeout=60, **options))

    def news(self):
        return self.socket(path="/ws/me/")

    def play(self, match, seed=0, moves=math.inf):
        """Plays random legal moves over a socket, to the end or until it has made so many."""
        chance = random.Random(seed)
        with self.socket(match) as socket:
            view = socket.receive()
            while view["status"] != "finished" and view["turn"] < moves:
                if view["legal"]:
                    view = socket.move(view, chance.choice(view["legal"]))
                else:
                    view = socket.receive()
        return view


class Socket:
    def __init__(self, connection):
        self.connection, self.latest = connection, None

    def __enter__(self):
        self.connection = self.connection.__enter__()
        return self

    def __exit__(self, *_):
        self.connection.close()

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def receive(self):
        message = json.loads(self.connection.recv(timeout=60))
        if message["type"] == "view":
            self.latest = message
        return message

    def receive_until(self, wanted):
        while not wanted(message := self.receive()):
            pass
        return message

    def move(self, view, move):
        """The view after the move, or the newest one if another seat made it impossible first."""
        self.send(type="move", turn=view["turn"], move=move)
        answer = self.receive_until(
            lambda m: m["type"] == "error" or m.get("turn", 0) > view["turn"]
        )
        if answer["type"] == "error":
            assert answer["code"] == "illegal_move", answer
            if self.latest["seq"] == view["seq"]:
                self.receive_until(lambda m: m.get("seq", 0) > view["seq"])
        return self.latest


def _json(response):
    assert response.is_success, f"{response.status_code} {response.text}"
    return response.json()
