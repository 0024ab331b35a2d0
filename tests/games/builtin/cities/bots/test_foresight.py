"""The bots' own reckoning must agree with the rules wherever nothing is left to chance."""

import pytest

from games.builtin.cities.bots.distance import distance
from games.builtin.cities.bots.effort import DONE, NEVER, Takes, climbed, odds, rounds
from games.builtin.cities.bots.ladders import ladder
from games.builtin.cities.bots.site import Site
from games.builtin.cities.rules import GAME
from games.builtin.cities.rules.cards import CARDS
from games.testing.playouts import Table, playout
from tests.games.builtin.cities.rules.positions import drawn
from tests.games.builtin.cities.rules.test_objectives import CASES, OBJECTIVES


@pytest.fixture(scope="module")
def cities():
    played = [
        s for state in playout(Table("cities", GAME.version, 4)).sample() for s in state.seats
    ]
    return {seat.city for seat in played} | {drawn(c) for case in CASES.values() for c in case}


@pytest.mark.parametrize("name", OBJECTIVES)
def test_an_objective_is_no_distance_away_exactly_when_it_is_met(name, cities):
    objective = OBJECTIVES[name]
    for city in cities:
        met = objective.measure(city).count >= objective.need
        assert (distance(objective, Site(city)) == DONE) == met


@pytest.mark.parametrize("name", OBJECTIVES)
def test_every_objective_is_within_reach_of_a_starting_tile(name):
    assert rounds(distance(OBJECTIVES[name], Site(drawn("R0 Y0 / w p")))) < rounds(NEVER)


@pytest.mark.parametrize("name", CARDS)
def test_with_no_takes_left_a_card_is_worth_what_it_scores(name, cities):
    measure = CARDS[name].measure
    for city in cities:
        have, steps = ladder(measure, Site(city))
        assert have + climbed(steps, Takes()) == measure(city).count


def test_odds_need_time_in_every_row():
    effort = Takes(tiles=1, pieces=2)
    assert 0 == odds(effort, Takes(0, 5, 5)) < odds(effort, Takes(1, 0, 2))
    assert odds(effort, Takes(1, 0, 2)) < odds(effort, Takes(5, 0, 5)) < odds(DONE, Takes()) == 1
