"""What the server takes for granted about any bot of any game."""

import random
from dataclasses import replace
from random import Random

import pytest

from games.bots.protocol import LEVELS, situation
from games.bots.registry import bots_of
from games.rules.registry import GAMES
from tests.games.rules.playouts import LONGEST_MATCH, Table, playout

# The smallest table often has rules of its own, so the next size is played too.
every_bot = pytest.mark.parametrize(
    ("table", "level"),
    [
        (Table(game.slug, game.version, seats), level)
        for game in GAMES.values()
        for seats in sorted({*game.seats[:2], game.seats[-1]})
        for level in bots_of(game.slug)
    ],
    ids=str,
)


def hurried(rules, state, seat, bots):
    return replace(situation(rules, state, seat, bots), effort=0.02)


def play_out(table, level, bots):
    """People dawdle: they move, at random, only when every awaited bot is waiting."""
    rules, bot, rng = table.rules, bots_of(table.game)[level], Random(0)
    state = table.start()
    for _ in range(LONGEST_MATCH):
        if not (awaited := rules.awaiting(state)):
            break
        answers = ((s, bot(hurried(rules, state, s, bots), rng)) for s in awaited if s in bots)
        seat, move = next((answer for answer in answers if answer[1] is not None), (None, None))
        if move is None:
            people = [seat for seat in awaited if seat not in bots]
            assert people, "the bots wait, and no person is awaited"
            seat = rng.choice(people)
            meddling = rng.random() < 0.2 and rules.optional(state, seat)
            move = rng.choice(meddling or rules.legal(state, seat))
        assert move in table.listed(state, seat)
        state = rules.apply(state, seat, move)
    return state


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_bots_of_known_levels(game):
    assert bots_of(game)
    assert set(bots_of(game)) <= set(LEVELS)


@every_bot
def test_bots_finish_a_match_alone(table, level):
    end = play_out(table, level, bots=frozenset(range(table.seats)))
    assert not table.rules.awaiting(end)


@every_bot
def test_bots_finish_a_match_with_people(table, level):
    end = play_out(table, level, bots=frozenset(range(1, table.seats, 2)))
    assert not table.rules.awaiting(end)


@every_bot
def test_a_bot_can_take_over_any_seat_at_any_moment(table, level):
    bot = bots_of(table.game)[level]
    for state in playout(table).sample():
        awaited = table.rules.awaiting(state)
        for seat in awaited:
            move = bot(hurried(table.rules, state, seat, frozenset({seat})), Random(0))
            assert len(awaited) > 1 if move is None else move in table.listed(state, seat)


@every_bot
def test_the_given_random_is_all_the_chance_a_bot_has(table, level):
    bot, everyone = bots_of(table.game)[level], frozenset(range(table.seats))
    untouched = random.getstate()
    for state in playout(table).sample():
        for seat in table.rules.awaiting(state)[:1]:
            now = hurried(table.rules, state, seat, everyone)
            assert bot(now, Random(7)) == bot(now, Random(7))
    assert random.getstate() == untouched
