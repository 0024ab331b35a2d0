"""The cache, the channel layer and Celery's broker must read REDIS_URL alike."""

import json
import subprocess
import sys
from contextlib import closing

import pytest
import redis

from tests.support.certificates import certificate
from tests.support.ports import free_port
from tests.support.server import ROOT, Server
from tests.support.services import Redis

TRY_EACH_CLIENT = """
import asyncio, json
from channels.layers import get_channel_layer
from django.conf import settings
from django.core.cache import cache
from config.celery import app

def broker():
    with app.connection_for_write() as connection:
        connection.ensure_connection(max_retries=0).SimpleQueue("tried").put({})

def layer():
    asyncio.run(get_channel_layer().group_send("tried", {}))

def outcome(attempt):
    try:
        attempt()
    except Exception as error:
        return str(error)
    return "ok"

outcomes = [outcome(each) for each in (broker, layer, lambda: cache.set("tried", 1))]
print(json.dumps([outcomes, settings.CHANNEL_LAYERS["default"]["CONFIG"]["prefix"]]))
"""


def try_each_client(folder, url):
    env = Server(folder, {"REDIS_URL": url}).env
    command = [sys.executable, "-c", TRY_EACH_CLIENT]
    return json.loads(subprocess.check_output(command, env=env, cwd=ROOT))


def test_options_in_the_query_reach_every_client(tmp_path):
    with Redis() as server, closing(redis.Redis("127.0.0.1", server.port, db=3)) as client:
        client.config_set("requirepass", "a;b@c+d")
        url = f"redis://127.0.0.1:{server.port}?db=3&password=a%3Bb%40c%2Bd&socket_timeout=9"
        assert try_each_client(tmp_path, url) == [["ok"] * 3, "plaza3"]
        assert client.exists("tried", ":1:tried") == 2


@pytest.mark.parametrize(
    ("name", "trusted", "outcome"),
    [
        ("127.0.0.1", True, "ok"),
        ("127.0.0.1", False, "certificate verify failed"),
        ("127.0.0.2", True, "mismatch"),
    ],
)
def test_every_client_checks_the_certificate(tmp_path, name, trusted, outcome):
    (chain, key), port, server = certificate(tmp_path, name), free_port(), Redis()
    server.command += ["--tls-port", str(port), "--tls-auth-clients", "no"]
    server.command += ["--tls-cert-file", chain, "--tls-key-file", key]
    with server:
        url = f"rediss://127.0.0.1:{port}/0" + (f"?ssl_ca_certs={chain}" if trusted else "")
        outcomes, _ = try_each_client(tmp_path, url)
    assert [outcome in each for each in outcomes] == [True] * 3, outcomes
