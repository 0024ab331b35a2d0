"""The shipped Procfile, nginx configuration and production settings, as they are."""

import json
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
from django.db import OperationalError
from prometheus_client.parser import text_string_to_metric_families
from redis import RedisError

from config.monitoring import health
from games.models import Uptime
from tests.support.needs import need
from tests.support.ports import free_port
from tests.support.server import ROOT, Server
from tests.support.waiting import until

PORTS = 7


def fetch(port, path):
    return httpx.get(f"http://127.0.0.1:{port}{path}", trust_env=False, timeout=60)


def figures(port):
    families = text_string_to_metric_families(fetch(port, "/metrics").text)
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


@pytest.fixture
def stack():
    for program in ("nginx", "initdb", "redis-server"):
        need(program)
    with tempfile.TemporaryDirectory(prefix="plaza-stack-") as name:
        folder, port = Path(name), free_port(PORTS)
        folder.chmod(0o711)  # Under root, PostgreSQL runs as another user.
        script = str(ROOT / "deploy/stack")
        env = {"PLAZA_STACK": name, "PLAZA_PORT": str(port)}
        site = Server(folder, env, (script, "run", "--", "python", "manage.py"))
        site.port, site.url = port, f"http://127.0.0.1:{port}"
        with site.log.open("w") as log:
            site.process = subprocess.Popen([script, "start"], env=site.env, stdout=log, stderr=log)

        def started():
            printed = site.log.read_text()
            assert site.process.poll() is None, printed
            return printed.count("Plaza is at") == printed.count("Working on") == 2

        try:
            until(started, 120)
            yield site
        finally:
            site.__exit__()


def test_the_procfile_plays_a_match_through_the_proxy(stack):
    assert fetch(stack.port, "/readyz").json() == {"database": True, "redis": True}
    people = ada, bo = stack.players(2)
    match = ada.open_table(bo, bots=["easy"], private=True)
    invitation = ada.get(f"matches/{match}/")["invitation"]
    assert fetch(stack.port, f"/matches/{match}/?invitation={invitation}").status_code == 200

    def on_each_server(*name):
        return [figures(stack.port + number)[name] for number in (3, 4)]

    with ada.socket(match), bo.socket(match):
        assert sorted(on_each_server("plaza_open_sockets")) == [0, 2]
    with ExitStack() as held:
        for _ in range(30):
            held.enter_context(ada.socket(path="/ws/lobby/"))
        assert min(on_each_server("plaza_open_sockets")) > 0
    with ThreadPoolExecutor() as pool:
        views = list(pool.map(lambda person: person.play(match), people))
    assert sum(on_each_server("plaza_move_seconds_count", "socket")) == sum(
        view["turn"] for view in views
    )
    until(lambda: on_each_server("plaza_open_sockets") == [0, 0])
    assert on_each_server("plaza_queue_age_seconds", "bots") == [0, 0]

    seed, printed = ada.get(f"matches/{match}/")["seed"], stack.log.read_text()
    assert not [secret for secret in (seed, invitation, ada.token) if secret in printed]
    lines = [json.loads(line[line.index("{") :]) for line in printed.splitlines() if "| {" in line]
    assert {"level": "INFO", "route": "/api/v1/matches/", "status": 201}.items() <= next(
        line for line in lines if line.get("method") == "POST"
    ).items()
    assert "ERROR" not in {line["level"] for line in lines}


def test_the_production_settings_pass_every_deployment_check(tmp_path):
    production = {
        "DATABASE_URL": "postgres://plaza@/plaza",  # The checks connect to nothing.
        "PLAZA_URL": "https://plaza.example",
        "PLAZA_PROXIES": "1",
        "PLAZA_HSTS": "on",
    }
    done = Server(tmp_path, production).manage("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (0 silenced)" in done.stdout


def test_plain_http_is_sent_to_https_but_for_the_probes(client, db, settings):
    settings.SECURE_SSL_REDIRECT = True
    assert [client.get(path).status_code for path in ("/", "/healthz", "/readyz")] == [
        301,
        200,
        200,
    ]


def test_only_the_probes_answer_to_any_host(client, db):
    paths = ("/", "/healthz", "/readyz")
    statuses = [client.get(path, headers={"Host": "10.1.2.3:8000"}).status_code for path in paths]
    assert statuses == [400, 200, 200]


def failing(error):
    def fail(*_):
        raise error

    return fail


def test_a_server_is_alive_but_not_ready_without_its_database(client, db, monkeypatch):
    monkeypatch.setattr(Uptime.objects, "exists", failing(OperationalError()))
    answer = client.get("/readyz")
    assert (answer.status_code, answer.json()) == (503, {"database": False})
    assert client.get("/healthz").status_code == 200


def test_a_server_stays_ready_without_redis_and_says_so(client, db, settings, monkeypatch):
    settings.REDIS_URL = "set"
    monkeypatch.setattr(health.cache, "get", failing(RedisError()))
    answer = client.get("/readyz")
    assert (answer.status_code, answer.json()) == (200, {"database": True, "redis": False})
