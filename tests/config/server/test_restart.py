import signal

import pytest

from games.rules.registry import GAMES
from tests.support.cast import SEED
from tests.support.processes import children, is_running
from tests.support.waiting import until

pytestmark = pytest.mark.sqlite_only


def test_after_kill_9_every_answered_move_is_there_and_the_bots_go_on(own_server):
    people = ada, bo = own_server.players(2)
    among_people = [ada.open_table(bo, game=game, seed=SEED) for game in GAMES]
    for match in among_people * 7:  # In a draft this leaves a secret pick on the table.
        mover = people[ada.view(match)["awaiting"][0]]
        view = mover.view(match)
        mover.post(f"matches/{match}/moves/", turn=view["turn"], move=view["legal"][-1])
    before = [person.view(match) for match in among_people for person in people]

    left_to_bots = [ada.open_table(game=game, bots=["easy"] * 2) for game in GAMES]
    for match in left_to_bots:
        ada.post(f"matches/{match}/resign/")
    last_seen = until(lambda: (view := ada.view(left_to_bots[-1]))["turn"] > 0 and view)
    thinkers = children(own_server.process.pid)
    own_server.stop(signal.SIGKILL)

    assert last_seen["status"] == "playing"
    assert thinkers
    until(lambda: not any(map(is_running, thinkers)))
    own_server.start()
    assert [person.view(match) for match in among_people for person in people] == before
    # The history reads no match that is still being played, so asking it cannot wake one.
    until(lambda: len(ada.get("matches/")["results"]) == len(left_to_bots))
    assert "All agree" in own_server.manage("verify_matches").stdout
    assert not own_server.errors()

    tamper = "from games.models import Seat; Seat.objects.filter(place=1).update(score=999)"
    own_server.manage("shell", "-c", tamper)
    verdict = own_server.manage("verify_matches", check=False)
    assert verdict.returncode == 1
    assert {line.partition(":")[0] for line in verdict.stdout.splitlines()} == set(left_to_bots)
