import resource

import pytest
from django.db import OperationalError, connection

from games.clocks import heartbeat
from games.models import Uptime
from games.rules.registry import GAMES
from tests.support.cast import SEED
from tests.support.server import Server


def test_a_full_disk_refuses_moves_clearly_and_harms_nothing(tmp_path):
    with Server(tmp_path).ready_made() as server:
        people = ada, bo = server.players(2)
        matches = [ada.open_table(bo, game=game, seed=SEED) for game in GAMES]
        movers = {match: people[ada.view(match)["awaiting"][0]] for match in matches}
        before = {match: mover.view(match) for match, mover in movers.items()}

        # From now on the system lets this process write no byte to any file.
        usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
        for match, mover in movers.items():
            sent = {"turn": 0, "move": before[match]["legal"][0]}
            refused = mover.http.post(f"matches/{match}/moves/", json=sent)
            assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
            assert "full" in refused.json()["detail"]
            with mover.socket(match) as socket:
                assert socket.receive() == before[match]
                socket.send(type="move", **sent)
                assert socket.receive()["code"] == "unavailable"
            assert mover.view(match) == before[match]

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
        for match, mover in movers.items():
            move = before[match]["legal"][-1]
            assert mover.post(f"matches/{match}/moves/", turn=0, move=move)["turn"] == 1
        assert "All agree" in server.manage("verify_matches").stdout


@pytest.mark.postgresql_only
def test_no_time_passes_while_postgresql_can_write_no_new_file(db):
    if connection.vendor != "postgresql":
        pytest.skip("PostgreSQL is not the database of this run")
    heartbeat.beat()
    seen = Uptime.objects.get().seen
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL temp_file_limit = 0")
    with pytest.raises(OperationalError, match="temporary file"):
        heartbeat.beat()
    assert Uptime.objects.get().seen == seen
