from collections import Counter
from itertools import permutations

import pytest

from benchmarks import luck
from benchmarks.settling import BOT_SKILLS
from leaderboards.ratings.skill import rate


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
    assert luck.fit_luck(seen, BOT_SKILLS) == pytest.approx(beta, abs=0.1)
    assert luck.fit_rating(seen, "easy", BOT_SKILLS["normal"], beta) == pytest.approx(1430, abs=3)


def test_a_tie_counts_half_for_each_and_equal_levels_not_at_all():
    found = luck.duels(["easy", "normal", "easy"], [1, 1, 3])
    assert found == {("normal", "easy"): 3, ("easy", "normal"): 1}


def test_the_report_sets_results_beside_what_the_ratings_foretell():
    matches = [luck.duels(["easy", "normal"], ranks) for ranks in ([1, 2], *[[2, 1]] * 3)]
    skills = {level: BOT_SKILLS[level] for level in ("easy", "normal")}
    row = luck.report(matches, skills, 11.4).splitlines()[4]
    assert row.startswith("| normal above easy | 75% (")
    assert row.split("|")[3].strip() == "75%"
