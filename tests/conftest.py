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
# Long tests of which a second database would teach nothing that shorter ones do not.
_ONCE = (
    "tests/browser/",
    "tests/config/openapi/test_real_answers.py",
    "tests/config/test_admin.py::test_no_page_shows_a_secret",
    "tests/config/test_restart.py",
    "tests/config/who_may/",
    "tests/faults/test_floods.py",
    "tests/games/live/test_clocks.py",
    "tests/games/live/test_whole_match.py",
    "tests/games/test_analysis.py::test_the_real_worker",
    "tests/games/test_bot_queue.py",
    "tests/games/test_hints.py::test_a_hint_comes_through_the_real_worker",
    "tests/leaderboards/leagues/test_live.py::test_three_seasons",
    "tests/leaderboards/test_demo.py",
    "tests/test_examples.py",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks what `scripts/test` runs again on PostgreSQL."""
    for item in items:
        if _DATABASE_FIXTURES & set(item.fixturenames) and not item.nodeid.startswith(_ONCE):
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
