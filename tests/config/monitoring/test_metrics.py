import socket
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from prometheus_client import REGISTRY

from config.monitoring.metrics import queue_ages
from games import tasks
from tests.support.cast import play_out
from tests.support.jobs import claim, overdue_matches


def test_a_queue_ages_until_its_work_is_done_however_often_it_is_queued(ada, bo, later):
    assert set(queue_ages().values()) == {0}
    with_bot = ada.open_table(bots=["easy", "easy"])
    unscored = play_out(ada.open_table(bo), score=False)
    ada.open_table(seats=4)  # It is owed a closing, but not yet.
    later(timedelta(seconds=100))
    assert len(overdue_matches()) == 2
    assert queue_ages()["bots"] >= queue_ages()["matches"] >= 100

    tasks.score(unscored)
    assert queue_ages()["matches"] == 0
    assert claim(with_bot)
    assert queue_ages()["bots"] == 0


def test_an_analysis_that_waits_is_seen(ada, bo, later):
    ada.post(f"matches/{play_out(ada.open_table(bo))}/analysis/")
    later(timedelta(seconds=100))
    tasks.sweep()
    assert queue_ages()["analysis"] >= 100


def test_only_answered_moves_are_timed(ada, bo):
    def timed():
        return REGISTRY.get_sample_value("plaza_move_seconds_count", {"door": "http"})

    match = ada.open_table(bo, bots=["easy"])
    before = timed()
    assert ada.move(match, turn=9).status_code == 409
    assert ada.move(match).status_code == 200
    assert timed() == before + 1


def test_the_site_itself_serves_no_metrics(client, db):
    assert client.get("/metrics").status_code == 404


def test_serve_says_why_it_cannot_serve_metrics(db):
    with pytest.raises(CommandError, match="takes a port"):
        call_command("serve", metrics="on")
    with socket.create_server(("127.0.0.1", 0)) as ours, pytest.raises(CommandError, match="use"):
        call_command("serve", metrics=str(ours.getsockname()[1]))
