import os
import signal

import pytest

from games.bots import thinker
from games.bots.protocol import situation
from games.rules.registry import GAMES

RULES = GAMES["two-cities"].rules
FACING = situation(RULES, RULES.start(bytes(32), 3, RULES.options_type()), 0, frozenset({0}))


def child():
    assert thinker.ask("two-cities", "easy", FACING).move in FACING.legal
    return thinker._own.thinker.process.pid


def test_a_bot_thinks_in_another_process_at_a_lower_priority():
    own, lowest = os.getpriority(os.PRIO_PROCESS, 0), 19
    assert os.getpriority(os.PRIO_PROCESS, child()) >= min(own + 1, lowest)


@pytest.mark.parametrize("fate", [signal.SIGKILL, signal.SIGSTOP])
def test_a_child_that_dies_or_hangs_is_replaced(fate, monkeypatch):
    first = child()
    os.kill(first, fate)
    with monkeypatch.context() as patch:
        patch.setattr(thinker, "TIME_LIMIT", 0.2)
        with pytest.raises(thinker.BotFailed):
            thinker.ask("two-cities", "easy", FACING)
    assert child() != first


def test_a_bot_that_raises_is_reported_with_its_traceback():
    with pytest.raises(thinker.BotFailed, match="KeyError: 'genius'"):
        thinker.ask("two-cities", "genius", FACING)
