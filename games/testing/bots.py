"""What the server takes for granted about any bot of any game."""

import random
from dataclasses import replace
from random import Random
from typing import Any

import pytest

from games.bots.protocol import Situation, situation
from games.bots.registry import bots_of, check
from games.rules.protocol import AnyRules
from games.testing.playouts import LONGEST_MATCH, Suite, Table, newest_tables, playout


def hurried(rules: AnyRules, state: Any, seat: int, bots: frozenset[int]) -> Situation[Any, Any]:
    return replace(situation(rules, state, seat, bots), effort=0.02)


def play_out(table: Table, level: str, bots: frozenset[int]) -> Any:
    """People dawdle: they move, at random, only when every awaited bot is waiting."""
    rules, bot, rng = table.rules, bots_of(table.game)[level], Random(0)
    state = table.start()
    for _ in range(LONGEST_MATCH):
        if not (awaited := rules.awaiting(state)):
            break
        answers = ((s, bot(hurried(rules, state, s, bots), rng)) for s in awaited if s in bots)
        seat, move = next((answer for answer in answers if answer[1] is not None), (0, None))
        if move is None:
            people = [seat for seat in awaited if seat not in bots]
            assert people, "the bots wait, and no person is awaited"
            seat = rng.choice(people)
            meddling = rng.random() < 0.2 and rules.optional(state, seat)
            move = rng.choice(meddling or rules.legal(state, seat))
        assert move in table.listed(state, seat)
        state = rules.apply(state, seat, move)
    return state


class Bots(Suite):
    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "level" not in metafunc.fixturenames:
            super().pytest_generate_tests(metafunc)
            return
        sizes = newest_tables(self.game)
        # The smallest table often has rules of its own, so the next size is played too.
        metafunc.parametrize("table", dict.fromkeys([*sizes[:2], sizes[-1]]), ids=str)
        metafunc.parametrize("level", bots_of(self.game))

    def test_the_bots_have_known_levels(self) -> None:
        check(self.game)

    def test_bots_finish_a_match_alone(self, table: Table, level: str) -> None:
        end = play_out(table, level, bots=frozenset(range(table.seats)))
        assert not table.rules.awaiting(end)

    def test_bots_finish_a_match_with_people(self, table: Table, level: str) -> None:
        end = play_out(table, level, bots=frozenset(range(1, table.seats, 2)))
        assert not table.rules.awaiting(end)

    def test_a_bot_can_take_over_any_seat_at_any_moment(self, table: Table, level: str) -> None:
        bot = bots_of(table.game)[level]
        for state in playout(table).sample():
            awaited = table.rules.awaiting(state)
            for seat in awaited:
                move = bot(hurried(table.rules, state, seat, frozenset({seat})), Random(0))
                assert len(awaited) > 1 if move is None else move in table.listed(state, seat)

    def test_the_given_random_is_all_the_chance_a_bot_has(self, table: Table, level: str) -> None:
        bot, everyone = bots_of(table.game)[level], frozenset(range(table.seats))
        untouched = random.getstate()
        for state in playout(table).sample():
            for seat in table.rules.awaiting(state)[:1]:
                now = hurried(table.rules, state, seat, everyone)
                assert bot(now, Random(7)) == bot(now, Random(7))
        assert random.getstate() == untouched
