import os

import pytest
from django.core.cache import cache
from hypothesis import HealthCheck, settings

from tests.support.server import site

settings.register_profile(
    "plaza",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("plaza")

pytest_plugins = ["tests.support.cast"]

_DATABASE_FIXTURES = {"db", "transactional_db", "server", "own_server"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks what `scripts/test` runs again on PostgreSQL. A browser would learn nothing new."""
    for item in items:
        if _DATABASE_FIXTURES & set(item.fixturenames) and "/browser/" not in item.nodeid:
            item.add_marker("database")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI may not skip: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _fresh_limits():
    cache.clear()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server for all tests that only use it. It may log no error."""
    with site(tmp_path_factory.mktemp("site")) as running:
        yield running
    assert not running.errors(), running.log.read_text()


@pytest.fixture
def own_server(tmp_path):
    """A real server for a test that stops it, or needs it empty."""
    with site(tmp_path) as running:
        yield running
