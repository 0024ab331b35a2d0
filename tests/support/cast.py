"""The same few people in every test that runs in process, each with a client for the API."""

import math
import random
from datetime import timedelta
from types import SimpleNamespace

import msgspec
import pytest
from django.test import Client
from django.utils import timezone

from accounts.authentication import reauthentication, tokens
from accounts.models import Player
from games import tasks
from games.models import REAL_PLAY, Match, Seat
from games.play import writer
from games.rules.registry import GAMES

SEED = "5eed" * 16
EVERY_GAME = pytest.mark.parametrize("game", GAMES)
RATED_GAMES = pytest.mark.parametrize(
    "game", [name for name in GAMES if not GAMES[name].cooperative]
)


class Person:
    def __init__(self, name=None, **traits):
        self.name = name
        self.player = name and Player.objects.create_user(name, **traits)
        self.token = name and tokens.issue(self.player)
        self.http = Client(headers={"Authorization": f"Bearer {self.token}"} if name else {})

    def get(self, path, **query):
        return self.http.get(f"/api/v1/{path}", query)

    def post(self, path, body=None, **fields):
        sent = fields if body is None else body
        return self.http.post(f"/api/v1/{path}", sent, content_type="application/json")

    def patch(self, path, **fields):
        return self.http.patch(f"/api/v1/{path}", fields, content_type="application/json")

    def delete(self, path):
        return self.http.delete(f"/api/v1/{path}")

    def put(self, path, **fields):
        return self.http.put(f"/api/v1/{path}", fields, content_type="application/json")

    def browser(self, **options):
        client = Client(**options)
        if self.player:
            client.force_login(self.player)
        return client

    def fresh_browser(self):
        """Signed in a moment ago, so that no page asks for the password again."""
        session = (client := self.browser()).session
        reauthentication.note_sign_in(SimpleNamespace(session=session))
        session.save()
        return client

    def open_table(self, *guests, game="two-cities", bots=(), **more):
        """The id of a match of this person, these guests and these bots."""
        more.setdefault("seats", 1 + len(guests) + len(bots))
        response = self.post("matches/", game=game, bots=list(bots), **more)
        assert response.status_code == 201, response.json()
        match = response.json()
        for guest in guests:
            joined = guest.post(f"matches/{match['id']}/join/", invitation=match["invitation"])
            assert joined.status_code == 200, joined.json()
        return match["id"]

    def view(self, match):
        return self.get(f"matches/{match}/view/").json()

    def detail(self, match):
        return self.get(f"matches/{match}/").json()

    def move(self, match, move=None, turn=None):
        view = self.view(match)
        turn = view["turn"] if turn is None else turn
        return self.post(f"matches/{match}/moves/", turn=turn, move=move or view["legal"][0])


def refusal(response):
    """The status and code of a problem document, which must also give its cause in words."""
    assert response["Content-Type"] == "application/problem+json", response.content
    body = response.json()
    assert body["status"] == response.status_code
    assert body["title"]
    assert body["detail"]
    return response.status_code, body["code"]


def play_out(match_id, seed=0, score=True, moves=math.inf):
    """Random legal moves for every seat, bots' too, through the one writer."""
    chance, match = random.Random(seed), Match.objects.get(pk=match_id)
    now = match.snapshot(match.load_seats())
    while now.status == "playing" and (moves := moves - 1) >= 0:
        seat = chance.choice(now.rules.awaiting(now.position))
        move = msgspec.to_builtins(chance.choice(now.rules.legal(now.position, seat)))
        own = now.seats[seat]
        if own.bot or own.stand_in:
            now = writer.move_for_bot(match_id, seat, own.turn, move)
        else:
            now = writer.move(match_id, own.player, own.turn, move)
    if score:
        tasks.score(match_id)
    return match_id


def play_for_real(match_id):
    """Just far enough that nobody who leaves has left early."""
    while Seat.objects.filter(match=match_id, turn__lt=REAL_PLAY).exists():
        play_out(match_id, score=False, moves=1)
    return match_id


@pytest.fixture
def ada(db):
    return Person("ada")


@pytest.fixture
def bo(db):
    return Person("bo")


@pytest.fixture
def cy(db):
    return Person("cy")


@pytest.fixture
def stranger(db):
    return Person()


@pytest.fixture
def later(monkeypatch):
    """Moves the clock on by a span, and stops it there."""

    def wait(span):
        then = timezone.now() + span + timedelta(milliseconds=1)
        monkeypatch.setattr(timezone, "now", lambda: then)

    return wait
