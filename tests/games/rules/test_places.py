from games.boards.tiebreaks import deciding
from games.rules.places import places
from games.rules.protocol import Outcome


def finish(*merits):
    return [Outcome(score, tuple(tiebreaks), {}) for score, *tiebreaks in merits]


def test_the_higher_score_wins_whatever_the_tiebreaks():
    assert places(finish((50, 99), (52, 0), (51, 0))) == [3, 1, 2]


def test_tiebreaks_count_in_order():
    assert places(finish((50, 1, 9), (50, 2, 0), (50, 2, 1))) == [3, 2, 1]


def test_equals_share_a_place_and_the_next_is_skipped():
    assert places(finish((50, 1), (40, 1), (50, 1), (40, 1), (30, 1))) == [1, 3, 1, 3, 5]


def test_a_seat_that_forfeited_comes_last_whatever_it_scored():
    assert places(finish((60,), (0,), (40,)), forfeited=[0]) == [3, 2, 1]


def test_the_first_to_leave_is_last_of_all():
    assert places(finish((40,), (30,), (60,)), forfeited=[2, 0]) == [2, 1, 3]


def test_when_all_forfeit_the_last_to_leave_wins():
    assert places(finish((60,), (40,)), forfeited=[0, 1]) == [2, 1]


def test_a_tiebreak_that_its_board_does_not_name_still_decides():
    outcomes = {0: Outcome(5, (1,), {}), 1: Outcome(5, (2,), {})}
    assert deciding(outcomes, []) == [{"ahead": 1, "behind": 0, "by": "tiebreak", "counts": [2, 1]}]
