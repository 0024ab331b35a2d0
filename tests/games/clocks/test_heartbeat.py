"""The heartbeat's thread on PostgreSQL, in a process of its own."""

import pytest

from tests.support.server import Server
from tests.support.services import Postgres

pytestmark = [pytest.mark.slow, pytest.mark.sqlite_only]

_SCENE = """
import sys, time
from django.db import connection
from games.clocks import heartbeat

def ask(line, sql):
    return line.execute(sql).fetchone()[0]

def await_beats(line):
    seen, deadline = set(), time.monotonic() + 30
    while len(seen) < 4:
        assert time.monotonic() < deadline, "The heartbeat stopped."
        seen.add(ask(line, "SELECT max(seen) FROM games_uptime"))
        time.sleep(0.02)

heartbeat.SECONDS = 0.05
pool = connection.pool
connection.close()
pool.open()
watcher, *others = [pool.getconn() for _ in range(pool.max_size)]
watcher.execute("CREATE TABLE games_uptime (id int PRIMARY KEY, seen float, lost float)")
heartbeat.start()
await_beats(watcher)
print("busy", file=sys.stderr, flush=True)

for each in others:
    pool.putconn(each)
watcher.execute(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
    " WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
)
await_beats(watcher)
print(sum(each.closed for each in others), "dead connections were closed")
"""


def test_a_busy_pool_is_no_outage_and_a_lost_connection_empties_the_pool(tmp_path):
    with Postgres("fsync=off") as postgres:
        site = Server(tmp_path, {"DATABASE_URL": postgres.url})
        done = site.manage("shell", "-v0", "-c", _SCENE)
    while_busy, after_the_loss = done.stderr.split("busy\n")
    assert "Clocks stand still" not in while_busy
    assert "Clocks stand still" in after_the_loss
    assert done.stdout == "15 dead connections were closed\n"
