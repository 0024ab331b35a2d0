"""Marks the tests that `scripts/test` repeats on PostgreSQL. docs/developing.md has the rule."""

import re

import pytest

DATABASE_FIXTURES = {"db", "transactional_db", "server", "own_server"}

SAME_ON_BOTH = (
    # What is read from a file or a request, or sent out.
    "tests/accounts/notifications/test_smtp.py",
    "tests/accounts/notifications/test_wording.py",
    "tests/config/server/test_request_limits.py",
    "tests/config/server/test_roles.py",
    "tests/config/test_api_conventions.py",
    "tests/config/test_http_conventions.py",
    "tests/games/api/test_decisions.py",
    "tests/games/api/test_games.py",
    "tests/games/api/test_states.py",
    "tests/games/builtin/",
    "tests/games/views/test_learning.py",
    "tests/games/webhooks/test_discord.py",
    # Who may do what, and how a match or a competition ends, which Python decides.
    "tests/accounts/authentication/test_scopes.py",
    "tests/games/play/test_endings.py",
    "tests/leaderboards/clubs/test_organising.py",
    "tests/leaderboards/competitions/test_own_points.py",
    "tests/leaderboards/events/test_cut.py",
    "tests/leaderboards/events/test_finals.py",
    "tests/leaderboards/events/test_held_up.py",
    "tests/leaderboards/leagues/test_roster_moves.py",
    "tests/leaderboards/ratings/test_real_play.py",
    "tests/leaderboards/rulings/test_own_table.py",
    "tests/leaderboards/rulings/test_swaying.py",
)
"""Their rows are written and read as in other files, which are repeated."""

_ODD_VALUE = re.compile(r"\\[xuU]|%00|\b\d{10}|(.)\1{19}")
"""A control character, one outside ASCII, a huge number or padding to some length, in `ascii`."""


@pytest.hookimpl(tryfirst=True)  # Before `-m` selects.
def pytest_collection_modifyitems(items):
    begun = set()
    for item in items:
        if item.get_closest_marker("postgresql_only"):
            item.add_marker("postgresql")
        elif _may_repeat(item):
            test = item.parent, item.originalname
            first = test not in begun and not item.nodeid.startswith(SAME_ON_BOTH)
            begun.add(test)
            if first or _has_odd_value(item):
                item.add_marker("postgresql")


def _may_repeat(item):
    used = set(item.fixturenames)
    once = "browser" in used or item.get_closest_marker("sqlite_only")
    return used & DATABASE_FIXTURES and not once


def _has_odd_value(item):
    return hasattr(item, "callspec") and _ODD_VALUE.search(ascii(item.callspec.params))
