import pytest
from market_day.rules import DAYS, GAME, State, Visit

from games.sdk import IllegalMove

RULES = GAME.rules
ONE_EACH = {"harbour": 1, "fountain": 1, "orchard": 1}
START = State(
    homes=("harbour", "orchard", "orchard"),
    stalls=(None, None, None),
    crowds={"harbour": 7, "fountain": 4, "orchard": 2},
    arrivals=(ONE_EACH,) * (DAYS - 1),
)


def day(state, *squares):
    for seat, square in enumerate(squares):
        state = RULES.apply(state, seat, Visit(square))
    return state


def test_stalls_share_a_crowd_and_the_rest_stay():
    state = day(START, "harbour", "harbour", "orchard")
    assert RULES.scores(state) == (3, 3, 2)
    assert state.crowds == {"harbour": 1 + 1, "fountain": 4 + 1, "orchard": 0 + 1}


def test_a_choice_is_final():
    with pytest.raises(IllegalMove, match="already_chosen"):
        day(day(START, "harbour"), "orchard")


def test_days_at_home_count_at_the_end():
    state = START
    for _ in range(DAYS):
        state = day(state, "harbour", "fountain", "orchard")
    assert [outcome.breakdown for outcome in RULES.result(state)] == [
        {"sales": 12, "bonus": 12},
        {"sales": 9, "bonus": 0},
        {"sales": 7, "bonus": 12},
    ]
    assert RULES.view(state, None).homes == START.homes
