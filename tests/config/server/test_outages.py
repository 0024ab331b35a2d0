import signal

import httpx
import pytest
from redis import Redis as RedisClient

from accounts.lib.rate_limits import PLAYER_REQUESTS
from tests.support.server import Server
from tests.support.services import Postgres, Redis
from tests.support.waiting import until


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Postgres() as postgres, Redis() as redis:
        env = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url, "PLAZA_THROTTLE": "on"}
        with Server(tmp_path_factory.mktemp("site"), env).ready_made() as server:
            yield server, postgres, redis


def sign_in(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as browser:
        csrf = browser.get("/accounts/login/").cookies["csrftoken"]
        form = {"csrfmiddlewaretoken": csrf, "login": "ada", "password": "secret"}
        return browser.post("/accounts/login/", data=form).status_code


def test_people_play_on_without_redis_and_bots_resume_with_it(stack):
    server, _, redis = stack
    ada, bo = server.players(2)
    redis.stop()
    try:
        match = ada.open_table(bo, bots=["easy"])
        with ada.socket(match) as socket:
            first = socket.receive()
            bo.post(f"matches/{match}/moves/", turn=0, move=bo.view(match)["legal"][0])
            assert socket.receive()["seq"] > first["seq"]
        assert sign_in(server) == 503
    finally:
        redis.start()
    until(lambda: ada.view(match)["awaiting"] == [first["seat"]])


def test_pushes_resume_when_redis_comes_back_empty(stack):
    """The lobby has no catch-up, and a worker's push reaches its socket only through Redis."""
    server, _, redis = stack
    (ada,) = server.players(1)
    table = ada.open_table(seats=2)
    with server.client().socket(path="/ws/lobby/") as socket:
        socket.receive()
        redis.stop()
        redis.start()
        with RedisClient.from_url(redis.url) as client:
            until(lambda: client.pubsub_channels("*lobby"))
        with pytest.raises(TimeoutError):
            socket.connection.recv(timeout=0)
        server.manage("shell", "-c", f"from games import tasks; tasks.close_table.delay({table!r})")
        assert socket.receive() == {"type": "tables"}
        assert ada.view(table)["status"] == "aborted"


def test_workers_outlast_an_error_from_redis(stack):
    """A failover gives this one to every client that waits for a task."""
    server, _, redis = stack
    (ada,) = server.players(1)
    with RedisClient.from_url(redis.url) as client:

        def interrupt():
            waiting = [each["id"] for each in client.client_list() if "b" in each["flags"]]
            return sum(client.client_unblock(each, error=True) for each in waiting)

        for _ in range(3):
            until(interrupt)
    match = ada.open_table(bots=["easy"])
    until(lambda: len(ada.view(match)["awaiting"]) == 1)
    assert "Unrecoverable" not in server.log.read_text()


def test_a_move_is_refused_without_postgresql_and_taken_once_it_is_back(stack):
    server, postgres, _ = stack
    ada, bo = server.players(2)
    match = ada.open_table(bo)
    with ada.socket(match) as socket:
        view = socket.receive()
        postgres.stop()
        try:
            socket.send(type="move", turn=0, move=view["legal"][0])
            assert bo.http.get("tables/").json()["code"] == "unavailable"
            assert socket.receive()["code"] == "unavailable"
        finally:
            postgres.start()
        until(lambda: bo.http.get("tables/").is_success)
        assert socket.move(view, view["legal"][0])["turn"] == 1


def test_moves_skip_a_redis_that_hangs_and_signing_in_waits_for_it(stack):
    server, _, redis = stack
    ada, bo = server.players(2)
    match = ada.open_table(bo)
    until(lambda: sign_in(server) != 503)
    logged = len(server.log.read_text())
    redis.process.send_signal(signal.SIGSTOP)
    try:
        for each in (ada, bo):
            assert each.play(match, moves=1)["turn"] == 1
        for _ in range(3 * PLAYER_REQUESTS.count // 100):  # Requests are counted in batches.
            ada.view(match)
        assert sign_in(server) == 503
        lines = server.log.read_text()[logged:].splitlines()
    finally:
        redis.process.send_signal(signal.SIGCONT)
    uncounted = [line for line in lines if "not counted" in line]
    assert len(uncounted) >= 3
    assert sum("skipped" not in line for line in uncounted) == 1
    until(lambda: sign_in(server) != 503)
