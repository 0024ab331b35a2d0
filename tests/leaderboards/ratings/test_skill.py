import pytest

from leaderboards.ratings.skill import NEWCOMER, Skill, rate


def shown_after(places):
    return [skill.shown for skill in rate([NEWCOMER] * len(places), places, luck=12)]


def test_everyone_starts_at_1500():
    assert NEWCOMER.shown == 1500


@pytest.mark.parametrize("seats", range(2, 8))
def test_a_better_place_gains_more(seats):
    shown = shown_after(range(1, seats + 1))
    assert shown == sorted(set(shown), reverse=True)
    assert shown[0] > 1500 > shown[-1]


def test_equal_places_gain_equally_also_at_the_largest_table():
    assert len(set(shown_after([1, 2, 2, 2, 2, 2, 2])[1:])) == 1


def test_of_equal_means_the_less_certain_is_shown_lower():
    assert Skill(30, 6).shown < Skill(30, 2).shown
