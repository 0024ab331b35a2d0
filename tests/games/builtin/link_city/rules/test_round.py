from itertools import permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.builtin.link_city.rules.moves import (
    Bonus,
    Cone,
    Flip,
    Lift,
    Miss,
    Pencil,
    Plan,
    Settle,
    Vote,
)
from games.builtin.link_city.rules.setup import Options
from tests.games.builtin.link_city.rules.positions import (
    RULES,
    begun,
    guessed,
    guessing,
    refused,
    until,
    vote,
)

MAYOR, DEPUTY, THIRD = 0, 1, 2


def test_the_start():
    view = RULES.view(begun(), None)
    assert (view.trees, len(view.city), len(view.cones)) == (4, 5, 3)
    assert (view.mayor, view.deputy, view.hand) == (MAYOR, DEPUTY, ())
    assert sorted(spot.trees for spot in view.spots) == [1] * 4 + [2] * 4


@pytest.mark.parametrize(
    ("seat", "move", "code"),
    [
        (THIRD, Cone("orange", 2, 0), "not_deputy"),
        (DEPUTY, Cone("orange", 1, 1), "cone_there"),
        (DEPUTY, Cone("orange", 1, 0), "spot_taken"),
        (DEPUTY, Cone("orange", 2, 1), "needs_a_side"),
        (DEPUTY, Cone("white", 2, 0), "wrong_cone"),
        (DEPUTY, Lift("orange"), "cone_not_placed"),
    ],
)
def test_where_a_cone_cannot_go(seat, move, code):
    assert refused(RULES.apply(begun(), DEPUTY, Cone("blue", 1, 1)), seat, move) == code


def test_a_cone_can_be_lifted_until_the_last_is_down():
    assert RULES.apply(RULES.apply(begun(), DEPUTY, Cone("blue", 1, 1)), 1, Lift("blue")) == begun()
    assert refused(until(begun(), "plan"), DEPUTY, Lift("blue")) == "wrong_phase"


def test_the_mayor_turns_tiles_until_the_plan_is_confirmed():
    state = until(begun(), "plan")
    face, back = state.hand[0]
    turned = RULES.apply(state, MAYOR, Flip(1, face))
    assert refused(turned, MAYOR, Plan(state.locations)) == "bad_pairing"
    shown = guessing(turned)
    assert back in RULES.view(shown, THIRD).locations
    assert refused(shown, MAYOR, Flip(1, back)) == "wrong_phase"


def test_every_plan_looks_the_same_to_all_but_the_mayor():
    state = until(begun(), "plan")
    planned = [RULES.apply(state, MAYOR, move) for move in RULES.legal(state, MAYOR)]
    kinds = [len({RULES.view(s, reader) for s in planned}) for reader in (0, 1, 2, None)]
    assert kinds == [6, 1, 1, 1]


def test_pencilling_is_seen_by_all_and_swaps_what_was_there():
    state = guessing()
    a, b, _ = state.locations
    for cone, location in (("blue", a), ("orange", b), ("blue", b)):
        state = RULES.apply(state, THIRD, Pencil(1, cone, location))
    assert RULES.view(state, None).guesses[THIRD].pairing == (b, a, None)
    assert RULES.awaiting(state) == (DEPUTY, THIRD)


def test_votes_that_differ_wait_for_a_change_or_for_the_deputy():
    state = vote(guessing(), DEPUTY, "021")
    assert refused(state, DEPUTY, Settle(1, state.plan)) == "votes_missing"
    assert refused(state, MAYOR, Vote(1, state.plan)) == "mayor_cannot_guess"
    state = vote(state, THIRD, "102")
    assert RULES.awaiting(state) == (DEPUTY,)
    assert vote(state, THIRD, "021").reveals[0].matches == 1
    assert RULES.apply(state, DEPUTY, Settle(1, state.plan)).reveals[0].perfect


def test_a_late_vote_does_not_count_in_the_next_round():
    later = guessing(guessed(guessing(), "021"))
    assert refused(later, THIRD, Vote(1, later.plan)) == "wrong_round"


def test_with_two_seats_the_deputy_guesses_alone():
    assert vote(guessing(begun(2)), DEPUTY, "012").phase == "bonus"


def test_matches_are_built_and_the_mayor_puts_misses_at_corners():
    before = guessing()
    state = guessed(before, "021")
    assert (state.city[-1].name, state.city[-1].cell) == (before.plan[0], before.cones[0])
    assert (state.misses, RULES.awaiting(state)) == (before.plan[1:], (MAYOR,))
    assert refused(state, MAYOR, Miss(state.misses[0], 2, 0)) == "needs_a_corner"
    after = until(state, "cones")
    assert RULES.view(after, None).trees == RULES.view(state, None).trees
    assert (after.round, after.mayor, len(after.cones), len(after.city)) == (2, DEPUTY, 3, 8)


def test_a_perfect_round_earns_a_bonus_tile_and_the_white_cone_for_good():
    state = guessed(guessing(), "012")
    assert refused(state, MAYOR, Bonus(2, 0, "west")) == "line_blocked"
    name = RULES.view(state, None).bonus
    state = RULES.apply(state, MAYOR, Bonus(1, 1, "east"))
    assert (state.city[-1].name, len(state.hand)) == (name, 4)
    assert refused(state, state.deputy, Cone("blue", 2, 1)) == "line_closed"
    assert len(until(guessed(guessing(state), "1032"), "cones").cones) == 4


def test_how_many_can_match():
    three, four = guessing(), guessing(guessed(guessing(), "012"))
    assert {guessed(three, order).reveals[-1].matches for order in permutations("012")} == {0, 1, 3}
    counts = {guessed(four, order).reveals[-1].matches for order in permutations("0123")}
    assert counts == {0, 1, 2, 4}


def test_the_deal_does_not_depend_on_play():
    well, badly = (guessed(guessing(), order) for order in ("012", "120"))
    for _ in range(2):
        well, badly = (until(until(state, "cones"), "plan") for state in (well, badly))
        assert well.hand[:3] == badly.hand
        well, badly = guessed(guessing(well), "0123"), guessed(guessing(badly), "120")


@given(st.integers(0, 2**32), st.booleans())
def test_scores_stay_in_the_known_bounds(seed, perfect):
    state, rng = begun(2, seed.to_bytes(32)), Random(seed)
    for _ in range(6):
        state = guessing(state, rng)
        state = guessed(state, "0123"[: len(state.cones)] if perfect else "021")
    end = until(state, "over", rng)
    assert 4 <= RULES.result(end)[0].score <= (56 if perfect else 28)
    assert [place.kind for place in end.city].count("bonus") == 6 * perfect


@pytest.mark.parametrize(
    ("phase", "silent"), [("cones", [0]), ("plan", [0, 1, 2]), ("guess", [0]), ("misses", [])]
)
def test_the_silences(phase, silent):
    state = guessed(guessing(), "120") if phase == "misses" else until(begun(), phase)
    assert [seat for seat in range(3) if RULES.silence(state, seat)] == silent


def test_the_smallest_pack_lasts_a_perfect_match():
    words = tuple(f"word {n}" for n in range(56))
    end = until(RULES.start(bytes(32), 2, Options(words)), "over")
    assert len([place for place in end.city if place.name in words]) == 4 + 3 + 5 * 4
