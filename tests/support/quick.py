"""`pytest --quick`: one case of every test that needs no server and is not marked as long."""

import pytest
from hypothesis import settings

from tests.support.server import Server
from tests.support.services import Service

SERVER_FIXTURES = {"server", "own_server", "browser"}
LONG_MARKERS = {"slow", "sqlite_only", "postgresql_only"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only the quick tests, for daily work")


def pytest_configure(config):
    if config.getoption("quick"):
        settings.register_profile("quick", settings.get_profile("plaza"), max_examples=10)
        settings.load_profile("quick")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("quick"):
        return
    first_cases = {}
    for item in filter(is_quick, items):
        first_cases.setdefault((item.parent, item.originalname), item)
    kept = set(first_cases.values())
    config.hook.pytest_deselected(items=[item for item in items if item not in kept])
    items[:] = first_cases.values()


def is_quick(item):
    markers = {marker.name for marker in item.iter_markers()}
    return "smoke" in markers or not (
        markers & LONG_MARKERS or SERVER_FIXTURES & set(item.fixturenames)
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """A test that starts a server by itself, and by no fixture above, is skipped as it tries."""
    with pytest.MonkeyPatch.context() as patch:
        if item.config.getoption("quick") and not item.get_closest_marker("smoke"):
            for kind in (Server, Service):
                patch.setattr(kind, "__init__", lambda *_, **__: pytest.skip("starts a server"))
        return (yield)
