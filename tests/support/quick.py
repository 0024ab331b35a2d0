"""`pytest --quick`: the first few tests of every file that need no server and are not long."""

from collections import defaultdict

import pytest
from hypothesis import settings

from tests.support.server import Server
from tests.support.services import Service

TESTS_PER_FILE = 4
SERVER_FIXTURES = {"server", "own_server", "browser"}
LONG_MARKERS = {"slow", "sqlite_only", "postgresql_only"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only the quick tests, for daily work")


def pytest_configure(config):
    if config.getoption("quick"):
        settings.register_profile("quick", settings.get_profile("plaza"), max_examples=10)
        settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)  # Before pytest-django reorders them.
def pytest_collection_modifyitems(config, items):
    if not config.getoption("quick"):
        return
    kept, names = set(), defaultdict(set)
    for item in items:
        taken = names[item.parent]
        if item.originalname in taken:
            continue  # One case of a parametrised test is enough.
        if item.get_closest_marker("smoke") or (is_quick(item) and len(taken) < TESTS_PER_FILE):
            taken.add(item.originalname)
            kept.add(item)
    config.hook.pytest_deselected(items=[item for item in items if item not in kept])
    items[:] = [item for item in items if item in kept]


def is_quick(item):
    markers = {marker.name for marker in item.iter_markers()}
    return not (markers & LONG_MARKERS or SERVER_FIXTURES & set(item.fixturenames))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """A test that starts a server by itself, and by no fixture above, is skipped as it tries."""
    with pytest.MonkeyPatch.context() as patch:
        if item.config.getoption("quick") and not item.get_closest_marker("smoke"):
            for kind in (Server, Service):
                patch.setattr(kind, "__init__", lambda *_, **__: pytest.skip("starts a server"))
        return (yield)
