"""An organiser can neither cost a player rating nor escape a loss of their own."""

from datetime import timedelta

import pytest

from games.clocks.pace import DAY
from games.models import Match
from games.play import writer
from leaderboards import tasks
from leaderboards.console import timing
from leaderboards.rulings import powers
from tests.support.cast import Person, play_for_real, play_out, refusal
from tests.support.organising import Console
from tests.support.rulings import command, gains, hand_on, rule, ruled


@pytest.fixture
def di(cup):
    cup.enter(person := Person("di"))
    return person


@pytest.mark.parametrize("undone", [False, True])
def test_a_substitute_who_resigns_costs_the_first_holder_nothing(running, olga, di, undone):
    seated = hand_on(olga, running, 0, "di")
    writer.resign(running, di.player)
    if undone:
        ruled(olga, running, "undo", ruling=seated)
    play_out(running)
    assert sorted(gains()) == ["bo", "cy"]
    command("rebuild_ratings", "--check")


def test_with_one_seat_left_to_rate_nobody_is(cup, olga, ada, bo, di):
    match = cup.table(ada, bo)
    hand_on(olga, match, 0, "di")
    play_out(match)
    assert gains() == {}


def test_extra_time_is_on_record_for_whoever_held_the_seat_then(running, olga, di):
    ruled(olga, running, "add-time", seat=0, seconds=60)
    hand_on(olga, running, 0, "di")
    _seated, added = olga.get(f"matches/{running}/rulings/").json()["results"]
    assert added["summary"] == "The clock of ada was given 1 min more."


def test_a_substitute_spares_nobody_their_forfeit(running, olga, ada, di):
    writer.resign(play_for_real(running), ada.player)
    ruled(olga, running, "substitute", seat=0, player="di")
    play_out(running)
    assert gains()["ada"] < min(0, gains()["bo"], gains()["cy"])


def test_a_substitute_who_has_moved_can_be_replaced(running, olga, ada, di):
    seated = hand_on(olga, running, 0, "di")
    di.move(running)
    ruled(olga, running, "undo", ruling=seated)
    assert ada.view(running)["seat"] == 0


def test_an_unrated_match_has_no_such_limits(running, olga):
    Match.objects.update(rated=False)
    for _ in range(2):
        ruled(olga, running, "add-time", seat=0, seconds=30 * DAY)


def test_a_seat_cannot_be_given_time_for_ever(running, olga, staff):
    ruled(olga, running, "undo", ruling=ruled(olga, running, "add-time", seat=0, seconds=30 * DAY))
    assert refusal(rule(olga, running, "add-time", seat=0, seconds=1)) == (403, "staff_only")
    ruled(olga, running, "add-time", seat=1, seconds=1)
    ruled(staff, running, "add-time", seat=0, seconds=1)


def test_a_seat_cannot_get_a_new_bank_for_ever(running, olga, ada, di):
    for _ in range(powers.MOST_SUBSTITUTES):
        ruled(olga, running, "undo", ruling=hand_on(olga, running, 0, "di"))
    ada.post(f"matches/{running}/substitute-request/")
    assert refusal(rule(olga, running, "substitute", seat=0, player="di")) == (403, "staff_only")


def test_taking_time_back_cannot_run_out_the_clock_of_a_sleeper(running, olga, ada, later):
    Match.objects.update(bank=2 * DAY)
    later(timedelta())
    added = ruled(olga, running, "add-time", seat=0, seconds=10 * DAY)
    later(timedelta(days=3))
    ruled(olga, running, "undo", ruling=added)
    assert ada.view(running)["clocks"][0]["remaining"] == pytest.approx(DAY, abs=60)


def test_the_pauses_of_a_round_run_out(cup, running, olga, later):
    def paused_after(days):
        later(timedelta(days=days))
        tasks.end_pauses()
        return Match.objects.get().paused

    later(timedelta())
    timing.pause(cup.competition)
    assert paused_after(20)
    timing.resume(cup.competition)
    timing.pause(cup.competition)
    assert (paused_after(9), paused_after(1)) == (True, False)
    assert "has been paused for 30 days" in Console(olga, cup.competition).press("", "pause").text
    assert not paused_after(0)
