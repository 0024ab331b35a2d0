import signal
import time

import pytest

pytestmark = pytest.mark.sqlite_only


def test_time_runs_out_with_nobody_connected_and_a_bot_finishes(server):
    (ada,) = server.players(1)
    match = ada.open_table(bots=["easy", "easy"], clock={"bank": 1, "increment": 0})
    (seat,) = [seat for seat in ada.finished(match)["seats"] if seat["player"] == ada.name]
    assert (seat["forfeit"], seat["place"]) == ("timeout", 3)


def test_the_time_that_a_server_is_down_is_not_taken_from_a_clock(own_server):
    ada, bo = own_server.players(2)
    began = time.monotonic()
    match = ada.open_table(bo, clock={"bank": 1000, "increment": 0})
    own_server.stop(signal.SIGKILL)
    time.sleep(3)
    own_server.start()
    clock = ada.view(match)["clocks"][0]
    assert clock["running"]
    assert 1000 - clock["remaining"] < time.monotonic() - began - 3
