from collections import defaultdict
from contextlib import suppress
from itertools import cycle, islice

import pytest

from accounts.lib import rate_limits
from accounts.lib.errors import RequestError
from accounts.lib.rate_limits import BatchedLimit, Limit

LIMIT = BatchedLimit("test", 1005, 60)


@pytest.fixture(autouse=True)
def _limits_on(settings):
    settings.THROTTLE = True


def passed(tries):
    count = 0
    for _ in range(tries):
        with suppress(RequestError):
            LIMIT.spend("ada")
            count += 1
    return count


def test_one_process_lets_exactly_the_limit_pass_and_then_none():
    assert (passed(1005), passed(50)) == (1005, 0)
    LIMIT.spend("bo")


def test_the_shared_count_is_written_once_a_batch():
    shared, seen = Limit("test", 1005, 60), []
    for _ in range(21):
        LIMIT.spend("ada")
        seen.append(shared.used("ada"))
    assert seen == [10] * 10 + [20] * 10 + [30]


def test_processes_that_share_a_limit_let_no_more_pass_between_them(monkeypatch):
    processes, total = [defaultdict(list) for _ in range(3)], 0
    for own in islice(cycle(processes), 200):
        monkeypatch.setattr(rate_limits, "_unused_numbers", own.__getitem__)
        total += passed(7)
    assert total == 1005
