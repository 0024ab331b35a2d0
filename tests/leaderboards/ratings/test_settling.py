"""Small, seeded runs of `benchmarks.settling`."""

from math import exp
from random import Random
from statistics import fmean, median

import pytest

from benchmarks import settling
from benchmarks.luck import surprise
from benchmarks.settling import BOT_SKILLS, FIRST_RELEASE, IN_USE
from games.rules.registry import GAMES


def after_50(model, game, seats, level="normal"):
    careers = settling.careers(model, GAMES[game].luck, seats, players=40, seed=0, level=level)
    return fmean(model.shown(own[49]) for own in careers)


def test_simulated_matches_end_as_the_fitted_luck_foretells():
    chance, levels = Random(0), list(BOT_SKILLS.values())
    ends = [settling.finish([level.mu for level in levels], 16.6, chance) for _ in range(10_000)]
    foretold = exp(-surprise(BOT_SKILLS["normal"], BOT_SKILLS["easy"], 16.6))
    assert fmean(normal < easy for easy, normal, _ in ends) == pytest.approx(foretold, abs=0.015)


@pytest.mark.parametrize("level", ["easy", "normal"])
@pytest.mark.parametrize(("game", "seats"), [("two-cities", 5), ("cities", 4)])
def test_a_player_as_good_as_a_level_nears_its_rating_in_50_matches(game, seats, level):
    assert abs(after_50(IN_USE, game, seats, level) - BOT_SKILLS[level].shown) < 100


def test_the_benchmark_shows_how_far_the_first_release_fell_short():
    assert FIRST_RELEASE.shown(FIRST_RELEASE.newcomer) == pytest.approx(1500)
    assert after_50(FIRST_RELEASE, "two-cities", 5) < 1700


@pytest.mark.parametrize(("game", "seats", "matches"), [("two-cities", 5, 22), ("cities", 4, 10)])
def test_a_mixed_field_is_well_ordered_and_settles_when_it_is_near_the_truth(game, seats, matches):
    now, before = (
        [settling.mixed_field(model, GAMES[game].luck, seats, seed) for seed in range(3)]
        for model in (IN_USE, FIRST_RELEASE)
    )
    assert fmean(field.order([50]) for field in now) >= fmean(f.order([50]) for f in before)
    needed, errors = zip(*(each for field in now for each in field.settling()), strict=True)
    assert median(needed) == pytest.approx(matches, abs=1)
    assert fmean(error**2 for error in errors) ** 0.5 < 225
