"""A long queue makes bots think less, and holds up nothing else."""

import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from games import tasks
from games.bots import thinker
from games.jobs import hints
from games.models import Job, Match
from tests.support.jobs import overdue_matches
from tests.support.server import ROOT, Server
from tests.support.waiting import until

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def efforts(monkeypatch):
    """The effort of each question that reaches the real thinker."""
    seen, ask = [], thinker.ask

    def note(game, level, facing):
        seen.append(facing.effort)
        return ask(game, level, facing)

    monkeypatch.setattr(thinker, "ask", note)
    return seen


@pytest.mark.parametrize(("seconds", "effort"), [(0.5, 1), (2, 0.5), (10, 0.1), (600, 0.05)])
def test_effort_falls_with_the_wait(ada, later, efforts, seconds, effort):
    later(timedelta())
    match = ada.open_table(bots=["easy", "easy"])
    later(timedelta(seconds=seconds))
    tasks.move_bots(match)
    assert efforts == pytest.approx([effort, effort], abs=0.001)


def test_the_wait_outlasts_the_sweep_and_ends_with_the_turn(ada, later, efforts):
    later(timedelta())
    match = ada.open_table(bots=["easy"])
    for _ in range(2):
        later(timedelta(seconds=4))
        assert overdue_matches() == [(match, "playing")]
    tasks.move_bots(match)
    ada.move(match)
    tasks.move_bots(match)
    assert efforts == pytest.approx([1 / 8, 1], abs=0.001)


def test_a_hint_steps_back_while_bots_are_late(ada, bo, later):
    practice, late = ada.open_table(bo, hints=True), bo.open_table(bots=["easy"])
    ada.post(f"matches/{practice}/hint/")
    later(Job.GRACE)
    [seat] = [hint.pk for hint in hints.overdue()]
    tasks.think_hint(seat)
    assert ada.get(f"matches/{practice}/hint/").json()["status"] == "thinking"

    tasks.move_bots(late)
    assert Match.objects.get(pk=late).moves.exists()
    tasks.think_hint(seat)
    assert ada.get(f"matches/{practice}/hint/").json()["status"] == "ready"


def test_a_match_is_scored_while_every_bot_worker_is_busy(tmp_path):
    program = (sys.executable, "-m", "tests.support.held_bots")
    with Server(tmp_path, {"PYTHONPATH": str(ROOT)}, program).ready_made() as server:
        ana, ben = server.players(2)
        queued = [ana.open_table(bots=["easy"]) for _ in range(8)]
        until((tmp_path / "held").exists)

        match = ana.open_table(ben, game="link-city")
        with ThreadPoolExecutor() as pool:
            ends = list(pool.map(lambda player: player.play(match), (ana, ben)))
        assert [end["status"] for end in ends] == ["finished", "finished"]
        assert all(len(ana.view(each)["awaiting"]) == 2 for each in queued)

        (tmp_path / "go").touch()
        until(lambda: all(len(ana.view(each)["awaiting"]) == 1 for each in queued))
