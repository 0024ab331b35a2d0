from collections import Counter
from itertools import combinations

import pytest

from leaderboards.competitions.designs import tables


def meetings(players, pairs):
    met = Counter(frozenset(pair) for pair in pairs)
    return [met[frozenset(pair)] for pair in combinations(range(players), 2)]


def rivals(players, rows):
    return meetings(players, (pair for row in rows for pair in combinations(row, 2)))


def neighbours(players, rows):
    return meetings(players, ((row[n - 1], row[n]) for row in rows for n in range(len(row))))


@pytest.mark.parametrize("ring", [False, True])
@pytest.mark.parametrize(
    ("seats", "players", "times"),
    [(3, 7, 1), (4, 7, 2), (4, 13, 1), (5, 11, 2), (6, 11, 3), (7, 15, 3), (2, 7, 1), (2, 6, 1)],
)
def test_in_a_perfect_design_every_pair_meets_equally_often(seats, players, times, ring):
    assert set(rivals(players, tables(players, seats, ring))) == {times}


@pytest.mark.parametrize("seats", range(3, 8))
def test_in_any_group_everyone_sits_in_each_seat_once_and_meets_the_others_evenly(seats):
    for players in range(seats, 23):
        rows = tables(players, seats)
        assert all(len(set(row)) == seats for row in rows)
        assert all(sorted(seat) == list(range(players)) for seat in zip(*rows, strict=True))
        assert max(rivals(players, rows)) - min(rivals(players, rows)) <= 2


@pytest.mark.parametrize("seats", range(4, 8))
def test_round_a_ring_neighbours_are_spread_evenly(seats):
    for players in range(seats, 18):
        beside = neighbours(players, tables(players, seats, ring=True))
        assert max(beside) - min(beside) <= (1 if players % 2 else 2), players


def test_seven_round_one_table_are_neighbours_once_in_three_matches():
    rows = tables(7, 7, ring=True)
    assert (len(rows), set(neighbours(7, rows))) == (3, {1})


def test_in_duels_the_first_seat_is_shared_out():
    assert set(Counter(first for first, _ in tables(7, 2)).values()) == {3}
    assert sorted(tables(2, 2)) == [(0, 1), (1, 0)]


def test_a_group_smaller_than_a_table_has_no_design():
    with pytest.raises(ValueError, match="cannot fill"):
        tables(3, 4)
