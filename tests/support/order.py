"""Each process ends with short tests, so that they finish together.

xdist gives each of two processes half of the list. One that runs out takes from the end of the
other's half. Were long tests there, it would also start their browser or their site a second time.
"""

import pytest

from tests.support.quick import SERVER_FIXTURES

STARTING_PROCESSES = {"Cluster", "Postgres", "Server", "StoredSite", "site"}


@pytest.hookimpl(wrapper=True)  # After all others, which select and sort.
def pytest_collection_modifyitems(config, items):
    yield
    if not hasattr(config, "workerinput"):
        return
    stored, in_browser, long, short = [], [], [], []
    for item in items:
        if {"db", "transactional_db"} & {*item.fixturenames} or item.get_closest_marker(
            "django_db"
        ):
            stored.append(item)
        elif item.nodeid.startswith("tests/browser/"):
            in_browser.append(item)
        else:
            (long if _is_long(item) else short).append(item)
    # In each half the database's tests still come first, as pytest-django would have them.
    # The browser's take less time than the long ones, so their half gets more of those.
    share = len(stored) * 2 // 3
    first = [*stored[:share], *in_browser]
    fill = max(0, len(items) // 2 - len(first))
    items[:] = [*first, *short[:fill], *stored[share:], *long, *short[fill:]]


def _is_long(item):
    starts_some = STARTING_PROCESSES & vars(item.module).keys()
    return starts_some or SERVER_FIXTURES & {*item.fixturenames} or item.get_closest_marker("slow")
