import pytest

from games.builtin.two_cities.rules.notation import read
from games.builtin.two_cities.rules.outcomes import outcomes
from games.rules.places import places


def finish(table, seats=None):
    grids = [read(city) for city in table.split()]
    return outcomes(grids, seats or len(grids))


def test_a_seat_scores_its_lower_city():
    assert [seat.score for seat in finish("SSSS SS SSS")] == [10, 5, 5]


def test_a_tie_goes_to_the_higher_other_city():
    # Seat 2 has more shops, but seat 1's other city is worth 17 to its 16.
    assert places(finish("DEMB SS SSSS")) == [1, 2, 3]


def test_then_buildings_count_over_both_cities():
    first, *_ = finish("SFFD/EMOO . OOPP/PPPH/HHHH/H...")
    assert first.tiebreaks[1:] == (1, 2, 3, 4, 5, 6)


@pytest.mark.parametrize(("better", "worse"), [("S", "P"), ("D", "O"), ("DD", "P"), ("S.D", "PH")])
def test_equal_cities_are_told_apart_by_their_buildings(better, worse):
    seats = finish(f"{better} . {worse} .")
    assert seats[0].tiebreaks[0] == seats[2].tiebreaks[0]
    ranked = places(seats)
    assert ranked[0] < ranked[2]


def test_a_tie_after_that_is_a_shared_place():
    assert places(finish("SS SS S")) == [2, 1, 2]


def test_two_seats_score_the_sum_of_their_own_cities():
    assert [seat.score for seat in finish("SSSS S PP PP", seats=2)] == [18, 16]


def test_two_seats_compare_factories_over_all_four_cities():
    assert [seat.score for seat in finish("FFF F FF F", seats=2)] == [12 + 2, 6 + 2]


def test_two_seats_break_ties_by_buildings_and_not_by_the_higher_city():
    seats = finish("PP P SS SS", seats=2)
    assert [seat.score for seat in seats] == [10, 10]
    assert places(seats) == [2, 1]


def test_the_breakdown_draws_both_cities():
    left, right = finish("SS . H/P")[0].breakdown["cities"]
    assert (left["city"], left["grid"], left["shops"]) == (0, "SS../..../..../....", 5)
    assert (right["city"], right["grid"], right["total"]) == (2, "H.../P.../..../....", 3)
