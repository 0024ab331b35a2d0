"""A short pass over what Plaza asks of its libraries. CI runs it on their lowest versions too."""

import re
import zoneinfo
from datetime import datetime, timedelta
from pathlib import Path

import psycopg
import pytest

from games.models import Uptime
from tests.support.server import ROOT, Server
from tests.support.services import Postgres, Redis
from tests.support.waiting import until


def test_a_site_plays_describes_itself_and_outlasts_its_database(tmp_path):
    def last_heartbeat():
        with psycopg.connect(postgres.url) as database:
            return database.execute(f"SELECT max(seen) FROM {Uptime._meta.db_table}").fetchone()

    with Postgres("fsync=off") as postgres, Redis() as redis:
        env = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        with Server(tmp_path, env).ready_made() as server:
            (ada,) = server.players(1)
            assert ada.get("schema/")["openapi"] == "3.1.0"
            assert ada.play(ada.open_table(bots=["easy"]), moves=3)["turn"] >= 3
            assert not server.errors(), server.log.read_text()
            postgres.stop()
            until(lambda: "Clocks stand still" in server.log.read_text())
            postgres.start()
            before = last_heartbeat()
            until(lambda: last_heartbeat() != before)


def test_time_zones_come_from_the_tzdata_package():
    assert zoneinfo.TZPATH == ()
    # British Columbia gave up winter time in 2026, which older systems do not know.
    start = datetime(2027, 1, 15, 19, tzinfo=zoneinfo.ZoneInfo("America/Vancouver"))
    assert start.utcoffset() == timedelta(hours=-7)


@pytest.mark.parametrize("tool", ["pytest", "hypothesis", "schemathesis", "honcho"])
def test_running_a_site_installs_no_test_tool(tool):
    def pinned(name):
        return re.findall(r"^([\w.-]+)==", Path(ROOT, name).read_text(), re.MULTILINE)

    assert tool in set(pinned("requirements-dev.txt")) - set(pinned("requirements.txt"))
