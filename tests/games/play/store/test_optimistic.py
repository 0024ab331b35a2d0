"""Moves made on remembered rows. SQLite always locks, so there these hold the same results."""

import copy
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.db.models import F

from accounts.lib.errors import RequestError
from accounts.models import Player
from games import signals
from games.clocks import heartbeat
from games.history import verify
from games.models import Match, Seat
from games.models.webhooks import Delivery, Hook, Topic
from games.play import writer
from games.play.store import optimistic, sql
from games.play.store.transaction import locked
from games.webhooks import outbox
from tests.support.cast import EVERY_GAME, SEED, play_out, refusal
from tests.support.waiting import until

pytestmark = pytest.mark.django_db(transaction=True)

CLOCK = {"bank": 60, "increment": 5}


@pytest.fixture(autouse=True)
def _no_workers(monkeypatch):
    monkeypatch.setattr("accounts.lib.background.queue", lambda *_: None)


@pytest.fixture
def match(ada, bo, cy, later):
    """Ada has picked, and the others have yet to."""
    later(timedelta())
    heartbeat.beat()
    match = ada.open_table(bo, cy, clock=CLOCK, seed=SEED)
    assert ada.move(match).status_code == 200
    return match


def elsewhere(match, act):
    """As if another process did it, so that what this one remembers falls behind."""
    before = copy.deepcopy(optimistic._remembered.get(match))
    act()
    if before:
        optimistic._remembered[match] = before


@EVERY_GAME
def test_only_the_first_move_takes_the_lock(ada, bo, cy, game, later, monkeypatch):
    later(timedelta())
    heartbeat.beat()
    match, locks, lock = ada.open_table(bo, cy, game=game, clock=CLOCK), [], sql.lock
    monkeypatch.setattr(sql, "lock", lambda match_id: locks.append(match_id) or lock(match_id))
    stored = Match.objects.get(pk=play_out(match, score=False))
    assert (stored.status, verify.difference(stored)) == ("scoring", None)
    assert len(locks) == (1 if connection.vendor == "postgresql" else stored.moves.count())
    assert match not in optimistic._remembered


def test_a_move_made_elsewhere_is_kept(match, bo, cy):
    elsewhere(match, lambda: bo.move(match))
    assert cy.move(match).json()["view"]["phase"] == "place"
    assert verify.difference(Match.objects.get(pk=match)) is None


def test_a_move_that_only_the_newer_state_allows_is_made(match, ada, bo, cy):
    elsewhere(match, lambda: (bo.move(match), cy.move(match)))
    assert ada.move(match).json()["turn"] == 2


def test_a_move_that_only_the_older_state_allows_is_refused(match, bo):
    move = bo.view(match)["legal"][0]
    elsewhere(match, lambda: bo.post(f"matches/{match}/resign/"))
    assert refusal(bo.move(match, move)) == (403, "not_seated")
    assert Seat.objects.get(match=match, player=bo.player).turn == 0


def test_a_repeat_is_answered_with_the_newest_view(match, ada, bo):
    sent = Match.objects.get(pk=match).moves.get().move
    elsewhere(match, lambda: bo.move(match))
    assert ada.move(match, sent, turn=0).json()["seq"] == ada.view(match)["seq"]


def test_any_write_to_the_match_is_noticed(match, bo):
    Match.objects.filter(pk=match).update(paused=True)
    assert bo.move(match).json()["paused"]


def test_any_write_to_a_seat_is_noticed(match, bo):
    move = bo.view(match)["legal"][0]
    Seat.objects.filter(match=match, player=bo.player).update(stand_in=True)
    assert refusal(bo.move(match, move)) == (403, "not_seated")


def test_a_write_to_a_seat_that_has_just_moved_is_noticed(match, ada, bo):
    Seat.objects.filter(match=match, player=ada.player).update(forfeit="timeout")
    assert "timeout" in [seat["forfeit"] for seat in bo.move(match).json()["seats"]]


@pytest.mark.postgresql_only
def test_a_move_that_waits_for_a_lock_sees_a_seat_that_its_holder_changed(match, bo):
    def move_for_bo(sent):
        with closing(connection):
            writer.move(match, bo.player.pk, 0, sent)

    sent = bo.view(match)["legal"][0]
    with ThreadPoolExecutor() as pool:
        with locked(match):
            Seat.objects.filter(match=match, player=bo.player).update(stand_in=True)
            moving = pool.submit(move_for_bo, sent)
            until(lambda: sql.run(("SELECT 1 FROM pg_locks WHERE NOT granted", []))[0])
        with pytest.raises(RequestError, match="A bot plays your seat"):
            moving.result()


def test_only_webhooks_listen_for_a_turn():
    """Any other receiver needs a condition of its own in `progress.begin_turns`."""
    assert [receiver() for _, receiver, *_ in signals.turn_began.receivers] == [outbox.turn_began]


def test_a_new_name_is_shown(match, ada, bo):
    Player.objects.filter(pk=ada.player.pk).update(username="adelaide")
    assert "adelaide" in [seat["player"] for seat in bo.move(match).json()["seats"]]


@pytest.mark.parametrize("back", [False, True])
@pytest.mark.postgresql
def test_an_outage_costs_no_time(match, bo, cy, later, back):
    move = bo.view(match)["legal"][0]
    later(timedelta(seconds=30))
    if back:
        heartbeat.beat()
    bo.move(match, move)
    assert Seat.objects.get(match=match, player=bo.player).time_left == CLOCK["bank"]


def test_a_clock_that_ran_out_is_called_once(match, bo, later):
    move = bo.view(match)["legal"][0]
    for _ in range(31):
        later(timedelta(seconds=2))
        heartbeat.beat()
    assert refusal(bo.move(match, move)) == (403, "not_seated")
    assert Match.objects.get(pk=match).moves.filter(turn=None).count() == 2


def test_a_webhook_made_meanwhile_hears_of_the_turn(match, ada, bo, cy):
    Hook.objects.create(owner=ada.player, url="https://ada.example/", topics=[Topic.TURN_STARTED])
    bo.move(match)
    cy.move(match)
    assert Delivery.objects.count() == 1


def test_a_move_that_is_rolled_back_is_not_remembered(match, bo, cy):
    with suppress(KeyError), transaction.atomic():
        bo.move(match)
        raise KeyError
    assert match not in optimistic._remembered
    assert cy.move(match).json()["awaiting"] == [bo.view(match)["seat"]]


def test_nobody_is_told_of_a_move_until_it_is_stored(match, bo):
    Match.objects.filter(pk=match).update(attempts=F("attempts") + 1)
    told = []

    def hear(snapshot, **_):
        told.append(snapshot.changes == Match.objects.get(pk=match).changes)

    signals.match_changed.connect(hear)
    try:
        bo.move(match)
    finally:
        signals.match_changed.disconnect(hear)
    assert told == [True]


@pytest.mark.postgresql_only
def test_only_so_many_matches_are_remembered(ada, bo, cy, monkeypatch):
    monkeypatch.setattr(optimistic, "_remembered", OrderedDict())
    monkeypatch.setattr(optimistic, "MOST_REMEMBERED", 2)
    first, second, third = (ada.open_table(bo, cy, rated=False) for _ in range(3))
    for player, match in [(ada, first), (ada, second), (bo, first), (ada, third)]:
        player.move(match)
    assert list(optimistic._remembered) == [first, third]
