import gc
import os
import sys
import time
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from django.core.cache import cache, caches
from django.db import connection
from django.utils import translation
from hypothesis import HealthCheck, settings

from accounts.branding import brand
from accounts.lib import rate_limits
from tests.support import migrated
from tests.support.server import ROOT, site
from tests.support.services import scratch_database

settings.register_profile(
    "plaza",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("plaza")

pytest_plugins = [f"tests.support.{name}" for name in ("cast", "quick", "order", "second_run")]

_DATABASE_URL = os.environ.get("DATABASE_URL")


def pytest_configure():
    # A server's bots give way to all else, and beside busy tests would starve past their time
    # limits. From here they can step down only once.
    os.setpriority(os.PRIO_PROCESS, 0, max(18, os.getpriority(os.PRIO_PROCESS, 0)))
    gc.set_threshold(20_000)  # As `manage.py` does.


def pytest_collection_finish():
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI may not skip: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment, django_db_blocker):
    """pytest-django's, but a copy. It is a file on SQLite, so that races can use real threads."""
    config = connection.settings_dict
    with ExitStack() as stack:
        if connection.vendor == "postgresql":
            url = stack.enter_context(scratch_database(_DATABASE_URL))
            migrated.copy_to_postgresql(url)
            connection.close_pool()
            stack.callback(connection.close_pool)
            config["NAME"] = urlsplit(url).path.lstrip("/")
        else:
            config["NAME"] = config["NAME"].with_name("test.sqlite3")
            migrated.copy_to_sqlite(config["NAME"])
        yield
        with django_db_blocker.unblock():
            connection.close()


@pytest.fixture(autouse=True)
def _fresh_limits(monkeypatch):
    """A whole allowance, and no new one just because the minute or the hour turns."""
    cache.clear()
    caches["pages"].clear()
    rate_limits._unused_numbers.cache_clear()
    now = time.time()
    monkeypatch.setattr(rate_limits, "time", SimpleNamespace(time=lambda: now))


@pytest.fixture(autouse=True)
def _usual_brand(monkeypatch):
    monkeypatch.setattr(brand, "_current", brand.Brand())


@pytest.fixture(autouse=True)
def _in_english():
    """A request in process leaves its language active."""
    translation.deactivate()


@pytest.fixture(autouse=True)
def _own_deals(request):
    if "server" in request.fixturenames:
        (request.getfixturevalue("server").folder / "deals").write_text(request.node.name)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server for all tests that only use it. It may log no error."""
    program = (sys.executable, "-m", "tests.support.fixed_deals")
    with site(tmp_path_factory.mktemp("site"), program, PYTHONPATH=str(ROOT)) as running:
        yield running
    assert not running.errors(), running.log.read_text()


@pytest.fixture
def own_server(tmp_path):
    """A real server for a test that stops it, or needs it empty."""
    with site(tmp_path) as running:
        yield running
