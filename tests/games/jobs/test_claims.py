"""Queues lose and repeat tasks, and workers die. Here no worker runs, so every task is lost."""

import re
from datetime import timedelta

import pytest

from games import tasks
from games.bots import thinker
from games.jobs import bot_turns, claims
from games.models import Match, Move
from games.play import writer
from tests.support.cast import EVERY_GAME, SEED, play_out
from tests.support.server import ROOT


def test_the_sweep_finds_each_kind_of_work_once_it_is_late(ada, bo, later):
    with_bots, waiting = ada.open_table(bots=["easy"]), ada.open_table(seats=2)
    unscored = play_out(ada.open_table(bo), score=False)
    ada.open_table(bo)
    later(claims.GRACE)
    assert set(claims.overdue()) == {(with_bots, "playing"), (unscored, "scoring")}
    assert claims.overdue() == []

    later(writer.OPEN_FOR)
    assert (waiting, "open") in claims.overdue()
    for match in (waiting, with_bots):
        tasks.close_table(match)
    assert [ada.view(m)["status"] for m in (waiting, with_bots)] == ["aborted", "playing"]


def test_bots_move_once_however_often_they_are_asked_and_then_rest(ada, later):
    match = ada.open_table(bots=["easy", "normal"], seed=SEED)
    for _ in range(3):
        tasks.move_bots(match)
    assert sorted(Move.objects.values_list("seat", flat=True)) == [1, 2]
    later(timedelta(hours=1))
    assert claims.overdue() == []


def test_no_task_is_ever_queued_for_later():
    """Redis hands such a task out again after its visibility time-out, so it would run twice."""
    sources = [
        path
        for app in ("accounts", "config", "games", "leaderboards")
        for path in (ROOT / app).rglob("*.py")
    ]
    delayed = re.compile(r"\b(eta|countdown|acks_late)\s*=|\.retry\(|autoretry_for")
    assert any(".delay(" in path.read_text() for path in sources)
    assert [path for path in sources if delayed.search(path.read_text())] == []


def test_the_claim_of_a_worker_that_died_runs_out(ada, later):
    match = ada.open_table(bots=["easy"])
    assert claims.claim(match)
    tasks.move_bots(match)
    assert not Move.objects.exists()

    later(claims.CLAIM + claims.GRACE)
    assert claims.overdue() == [(match, "playing")]
    tasks.move_bots(match)
    assert Move.objects.count() == 1


def test_bots_do_not_rest_on_a_position_that_has_since_changed(ada):
    match = ada.open_table(bots=["easy"])
    claims.claim(match)
    seen = Match.objects.get().changes
    ada.move(match)
    claims.release(match, waiting_at=seen)
    assert claims.claim(match)


@EVERY_GAME
def test_a_bot_that_fails_is_retried_and_then_plays_a_plain_move(ada, monkeypatch, game):
    asked = []

    def fail(*question):
        asked.append(question)
        raise thinker.BotFailed("broken")

    monkeypatch.setattr(thinker, "ask", fail)
    match = ada.open_table(game=game, bots=["easy"], seed=SEED)
    while ada.view(match)["awaiting"] != [1]:
        ada.move(match)
    tasks.move_bots(match)
    assert Move.objects.filter(seat=1).count() == 1
    assert len(asked) == bot_turns.TRIES


def test_a_bot_that_keeps_killing_its_worker_is_not_asked_again(ada, later, monkeypatch):
    monkeypatch.setattr(thinker, "ask", lambda *_: pytest.fail("asked"))
    match = ada.open_table(bots=["easy"])
    for _ in range(bot_turns.TRIES):
        assert claims.claim(match)
        later(claims.CLAIM)
    tasks.move_bots(match)
    assert Move.objects.count() == 1
