import random
from collections import Counter

import pytest

from leaderboards.competitions import designs
from leaderboards.leagues.promotion import next_ladder
from leaderboards.leagues.shape import Shape, letters

USUAL = Shape(group=7, least=4)
SHAPES = [USUAL, Shape(7, 7), Shape(2, 2), Shape(3, 3), Shape(4, 2), Shape(11, 5), Shape(13, 4)]


def after(last, entrants, shape=USUAL, rostered=None):
    """Each division finished in the order of its members."""
    points = {who: -rank for group in last for rank, who in enumerate(group.members)}
    return next_ladder(shape, list(entrants), last, points, rostered or {})


def tiers(ladder):
    return {who: group.tier for group in ladder for who in group.members}


def widths(ladder):
    return list(Counter(group.tier for group in ladder).values())


def moves(before, now):
    old, new = tiers(before), tiers(now)
    return {who: old[who] - new[who] for who in old if who in new and old[who] != new[who]}


@pytest.mark.parametrize(
    ("count", "expected"),
    [(4, [1]), (10, [1]), (14, [1, 1]), (21, [1, 2]), (30, [1, 1, 2]), (49, [1, 2, 4])],
)
def test_tiers_widen_below(count, expected):
    assert widths(after([], range(count))) == expected


def test_one_goes_up_and_two_go_down():
    first = after([], range(21))
    assert moves(first, after(first, range(21))) == {5: -1, 6: -1, 7: 1, 8: 1}


def test_a_gap_is_filled_by_promoting_more_and_the_newcomer_enters_at_the_bottom():
    first = after([], range(21))
    second = after(first, [*range(1, 21), "new"])
    assert moves(first, second) == {5: -1, 6: -1, 7: 1, 8: 1, 9: 1}
    assert tiers(second)["new"] == 2


def test_between_runners_up_the_one_with_more_points_fills_the_gap():
    first = after([], range(21))
    second = next_ladder(USUAL, range(1, 21), first, dict.fromkeys(range(21), 0) | {10: 1}, {})
    assert (tiers(second)[9], tiers(second)[10]) == (2, 1)


def test_a_roster_lays_out_the_first_season():
    roster = {who: 3 - who // 6 for who in range(18)}
    assert tiers(after([], range(18), rostered=roster)) == roster


def test_a_newcomer_with_a_tier_begins_there_and_pushes_nobody_down():
    first = after([], range(21))
    second = after(first, [*range(21), "star"], rostered={"star": 1})
    assert (tiers(second)["star"], moves(first, second)) == (1, {5: -1, 6: -1, 7: 1, 8: 1})


def test_a_league_that_grows_by_one_a_season_keeps_one_top_division():
    ladder = []
    for count in range(4, 120):
        ladder = after(ladder, range(count))
        assert widths(ladder)[0] == 1
    assert widths(ladder)[:3] == [1, 2, 4]


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_every_number_of_entrants_through_seasons_of_joins_and_withdrawals(shape):
    chance = random.Random(0)
    for count in range(shape.least, 201):
        entrants, last = list(range(count)), []
        for season in range(1, 5):
            ladder = after(last, entrants, shape)
            check_seating(shape, entrants, ladder)
            check_moves(shape, last, ladder)
            for group in ladder:
                chance.shuffle(group.members)
            churn = chance.choice([0, 0.1, 0.6])
            staying = [who for who in entrants if chance.random() >= churn]
            joining = max(shape.least - len(staying), chance.choice([0, 1, 3, count // 2]))
            entrants, last = staying + [1000 * season + n for n in range(joining)], ladder


def check_seating(shape, entrants, ladder):
    assert sorted(who for group in ladder for who in group.members) == sorted(entrants)
    assert sorted({group.tier for group in ladder}) == list(range(1, ladder[-1].tier + 1))
    for size in {len(group.members) for group in ladder}:
        assert shape.least <= size < 2 * shape.group
        rows = designs.tables(size, shape.least)
        assert all(len(set(row)) == shape.least for row in rows)
        played = Counter(who for row in rows for who in row)
        assert (len(played), len(set(played.values()))) == (size, 1)


def check_moves(shape, last, ladder):
    old, new = tiers(last), tiers(ladder)
    for group in last:
        for rank, who in enumerate(group.members):
            lowest = group.tier
            if rank < shape.up and group.tier > 1:
                lowest -= 1
            elif rank >= len(group.members) - shape.down or group.tier == last[-1].tier:
                lowest += 1
            assert new.get(who, lowest) <= lowest
    if last:
        veterans = max((tier for who, tier in new.items() if who in old), default=0)
        assert all(tier >= veterans for who, tier in new.items() if who not in old)


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_with_the_same_entrants_the_ladder_keeps_its_shape(shape):
    for count in range(shape.least, 201):
        first = after([], range(count), shape)
        second = after(first, range(count), shape)
        assert widths(second) == widths(first) == sorted(widths(first))
        assert set(moves(first, second).values()) <= {1, -1}


def test_divisions_are_lettered_past_z():
    assert [letters(n) for n in (0, 25, 26, 27, 702)] == ["A", "Z", "AA", "AB", "AAA"]
