"""Queues lose and repeat tasks, and workers die. Here no worker runs, so every task is lost."""

import re
from datetime import timedelta

import pytest

from accounts.lib import background
from games import tasks
from games.bots import thinker
from games.bots.protocol import Answer
from games.jobs import bot_turns, claims
from games.models import Analysis, Hint, Job, Match, Move
from games.play import writer
from tests.support.cast import EVERY_GAME, SEED, play_out
from tests.support.jobs import claim, overdue_matches
from tests.support.server import ROOT


def test_the_sweep_finds_each_kind_of_work_once_it_is_late(ada, bo, later):
    with_bots, waiting = ada.open_table(bots=["easy"]), ada.open_table(seats=2)
    unscored = play_out(ada.open_table(bo), score=False)
    ada.open_table(bo)
    later(Job.GRACE)
    assert set(overdue_matches()) == {(with_bots, "playing"), (unscored, "scoring")}
    assert overdue_matches() == []

    later(writer.OPEN_FOR)
    assert (waiting, "open") in overdue_matches()
    for match in (waiting, with_bots):
        tasks.close_table(match)
    assert [ada.view(m)["status"] for m in (waiting, with_bots)] == ["aborted", "playing"]


def test_bots_move_once_however_often_they_are_asked_and_then_rest(ada, later):
    match = ada.open_table(bots=["easy", "normal"], seed=SEED)
    for _ in range(3):
        tasks.move_bots(match)
    assert sorted(Move.objects.values_list("seat", flat=True)) == [1, 2]
    later(timedelta(hours=1))
    assert overdue_matches() == []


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
    assert claim(match)
    tasks.move_bots(match)
    assert not Move.objects.exists()

    later(claims.CLAIM_TIMEOUT + Job.GRACE)
    assert overdue_matches() == [(match, "playing")]
    tasks.move_bots(match)
    assert Move.objects.count() == 1


@pytest.mark.parametrize("changed", [False, True])
@pytest.mark.postgresql
def test_bots_that_wait_rest_only_if_nothing_has_changed_since(ada, monkeypatch, changed):
    def wait(*_):
        if changed:
            ada.move(match)
        return Answer(None)

    monkeypatch.setattr(thinker, "ask", wait)
    match = ada.open_table(bots=["easy"])
    tasks.move_bots(match)
    assert claim(match) == changed


@pytest.fixture
def one_of_each(ada, bo):
    """The task and the row of a bot's turn, a hint and an analysis that are all due."""
    ada.post(f"matches/{play_out(ada.open_table(bo))}/analysis/")
    ada.post(f"matches/{ada.open_table(bo, hints=True)}/hint/")
    with_bots = Match.objects.filter(pk=ada.open_table(bots=["easy"]))
    return {"move_bots": with_bots, "think_hint": Hint.objects, "analyse": Analysis.objects}


@pytest.fixture
def swept(monkeypatch):
    def sweep():
        queued = []
        monkeypatch.setattr(background, "queue", lambda task, pk: queued.append(task.__name__))
        tasks.sweep()
        return queued

    return sweep


def test_the_sweep_queues_every_kind_of_lost_job_after_its_grace(one_of_each, later, swept):
    later(Job.GRACE)
    assert [swept(), swept()] == [["move_bots", "think_hint"], []]
    later(Analysis.GRACE - Job.GRACE)
    assert swept() == ["move_bots", "analyse"]  # Nobody waits for the hint any more.


@pytest.mark.parametrize(
    ("queue", "freed"),
    [("bots", ["move_bots", "think_hint"]), ("analysis", ["analyse"]), ("mail", [])],
)
@pytest.mark.postgresql
def test_workers_that_start_end_the_claims_of_their_queue(ada, one_of_each, swept, queue, freed):
    ada.open_table(seats=2)
    assert [claims.claim(job) for job in one_of_each.values()] == [True] * 3
    assert [claims.claim(job) for job in one_of_each.values()] == [False] * 3
    claims.drop([queue])
    assert swept() == freed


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
        assert claim(match)
        later(claims.CLAIM_TIMEOUT)
    tasks.move_bots(match)
    assert Move.objects.count() == 1
