from collections import Counter
from itertools import permutations

import pytest

from benchmarks import luck
from leaderboards.ratings.skill import BOT_SKILLS, rate


def as_foretold(beta):
    """A seat's loss from finishing second is in proportion to the chance that it was given."""
    seen = Counter()
    for one, other in permutations(BOT_SKILLS, 2):
        skills = [BOT_SKILLS[one], BOT_SKILLS[other]]
        won, lost = (rate(skills, ranks, beta)[0].mu - skills[0].mu for ranks in ([1, 2], [2, 1]))
        seen[one, other] = round(10_000 * -lost / (won - lost))
    return seen


@pytest.mark.parametrize("beta", [6, 20])
def test_the_fit_recovers_the_luck_and_skills_of_the_rating_model(beta):
    seen = as_foretold(beta)
    assert luck.fit_luck(seen) == pytest.approx(beta, abs=0.1)
    assert luck.fit_skill(seen, "easy", beta) == pytest.approx(BOT_SKILLS["easy"].mu, abs=0.1)


def test_a_tie_counts_half_for_each_and_equal_levels_not_at_all():
    found = luck.duels(["easy", "normal", "easy"], [1, 1, 3])
    assert found == {("normal", "easy"): 3, ("easy", "normal"): 1}


def test_the_report_sets_results_beside_what_the_ratings_foretell():
    matches = [luck.duels(["easy", "normal"], ranks) for ranks in ([1, 2], *[[2, 1]] * 3)]
    row = luck.report(matches, ["easy", "normal"]).splitlines()[4]
    assert row.startswith("| normal above easy | 75% (")
    assert row.split("|")[3].strip() == "75%"
