import psycopg
import pytest

from accounts.management.base import MIGRATION_LOCK
from config.server.postgres import Connection
from tests.support.server import Server
from tests.support.services import PgBouncer, Postgres


@pytest.fixture(scope="module")
def postgres():
    with Postgres("fsync=off") as running:
        yield running


@pytest.mark.parametrize("mode", ["transaction", "session"])
def test_a_site_runs_behind_pgbouncer(postgres, tmp_path, mode):
    with (
        PgBouncer(postgres, mode) as pooler,
        Server(tmp_path, {"DATABASE_URL": pooler.url}) as site,
    ):
        (ada,) = site.players(1)
        assert ada.play(ada.open_table(bots=["easy"]), moves=5)["turn"] >= 5
        assert ada.http.get(f"{site.url}/players/{ada.name}/").status_code == 200
        with psycopg.connect(postgres.url) as direct:
            free = direct.execute("SELECT pg_try_advisory_xact_lock(%s)", [MIGRATION_LOCK])
            assert free.fetchone() == (True,)
        assert not site.errors(), site.log.read_text()


@pytest.mark.parametrize(("options", "cost"), [("", "1.1"), ("-c random_page_cost=2", "2")])
def test_a_direct_connection_prepares_and_has_our_settings(postgres, options, cost):
    with Connection.connect(postgres.url, options=options, prepare_threshold=0) as connection:
        assert connection.execute("SHOW random_page_cost").fetchone() == (cost,)
        assert connection.execute("SHOW tcp_keepalives_idle").fetchone() == ("30",)
        assert connection.prepare_threshold == 0
