from random import Random

import pytest

from games.rules.registry import GAMES
from leaderboards.ratings.skill import NEWCOMER, Skill, fixed, is_provisional, rate

EVERY_TABLE = pytest.mark.parametrize(
    ("luck", "seats"),
    [(game.luck, seats) for game in GAMES.values() if game.luck for seats in game.seats],
)


def shown_after(places):
    return [skill.shown for skill in rate([NEWCOMER] * len(places), places, luck=12)]


def test_everyone_starts_at_1500():
    assert NEWCOMER.shown == 1500


def test_the_usual_levels_have_the_skills_that_past_matches_were_rated_by():
    assert [fixed(shown) for shown in (1430, 1970, 2330)] == [(10, 2), (28, 2), (40, 2)]


@pytest.mark.parametrize("seats", range(2, 8))
def test_a_better_place_gains_more(seats):
    shown = shown_after(range(1, seats + 1))
    assert shown == sorted(set(shown), reverse=True)
    assert shown[0] > 1500 > shown[-1]


def test_equal_places_gain_equally_also_at_the_largest_table():
    assert len(set(shown_after([1, 2, 2, 2, 2, 2, 2])[1:])) == 1


@EVERY_TABLE
def test_draws_among_equals_lift_nobody(luck, seats):
    table = [NEWCOMER] * seats
    for _ in range(100):
        table = rate(table, [1] * seats, luck)
    assert {skill.shown for skill in table} == {1500}
    assert not is_provisional(100, table[0].sigma)


@EVERY_TABLE
def test_a_loss_never_raises_a_rating_nor_a_win_lowers_it_and_certainty_only_grows(luck, seats):
    chance = Random(seats)
    for _ in range(100):
        table = [Skill(chance.uniform(-30, 70), chance.uniform(1, 15)) for _ in range(seats)]
        after = rate(table, range(1, seats + 1), luck)
        assert after[0].mu > table[0].mu
        assert after[-1].mu < table[-1].mu
        assert all(0.6 < new.sigma / old.sigma <= 1 for old, new in zip(table, after, strict=True))


@EVERY_TABLE
def test_a_first_win_counts_but_lifts_nobody_to_the_level_of_normal(luck, seats):
    first = rate([NEWCOMER] * seats, range(1, seats + 1), luck)[0]
    assert 1600 < first.shown < 1800
    assert rate([NEWCOMER, fixed(1430)], [1, 2], luck)[0].shown > 1600


def test_a_seat_is_moved_by_its_own_pairings_alone():
    table = [Skill(20, 9), Skill(5, 15), Skill(30, 3), Skill(12, 6), Skill(40, 2)]
    others_differ = ([2, 1, 2, 4, 5], [2, 1, 2, 5, 4], [2, 1, 2, 4, 4])
    first, *rest = (rate(table, places, 12)[0] for places in others_differ)
    assert all(skill == pytest.approx(first) for skill in rest)


def test_a_draw_brings_unequal_ratings_closer():
    low, high = rate([Skill(10, 5), Skill(30, 5)], [1, 1], 12)
    assert 10 < low.mu < high.mu < 30


def test_a_rating_is_provisional_until_it_has_ten_matches_and_half_its_first_deviation():
    half = NEWCOMER.sigma / 2
    assert not is_provisional(10, half)
    assert is_provisional(9, 1)
    assert is_provisional(500, half + 0.01)
