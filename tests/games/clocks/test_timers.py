from datetime import timedelta

import pytest

from games import tasks
from games.clocks import heartbeat, holidays
from games.history.verify import difference
from games.models import Match
from games.play import writer
from tests.support.cast import EVERY_GAME, SEED, play_out, refusal

LIVE = {"bank": 100, "increment": 10}
DAY = 24 * 60 * 60
SLOW = {"bank": 3 * DAY, "increment": DAY}


@pytest.fixture
def wait(later):
    """Lets seconds pass, and then sweeps."""
    later(timedelta())

    def go(seconds, sweep=True):
        later(timedelta(seconds=seconds))
        if sweep:
            tasks.sweep()

    return go


def clocks(person, match):
    return [(round(c["remaining"]), c["running"]) for c in person.view(match)["clocks"]]


def table(host, *guests, clock=LIVE, **more):
    return host.open_table(*guests, seed=SEED, clock=clock, **more)


def test_only_awaited_people_spend_time_and_a_turn_earns_up_to_the_bank(ada, bo, wait):
    match = table(ada, bo, bots=["easy"])
    wait(4)
    ada.move(match)
    wait(26)
    assert clocks(ada, match) == [(100, False), (70, True), (100, False)]
    bo.move(match)
    assert clocks(ada, match)[1] == (80, False)


def test_a_match_without_a_clock_has_none(ada, bo, wait):
    match = table(ada, bo, clock=None)
    wait(400 * DAY)
    assert (ada.view(match)["clocks"], ada.view(match)["awaiting"]) == (None, [0, 1])


def test_an_open_table_has_a_clock_for_each_seat_taken_or_free(ada):
    match = table(ada, seats=4, bots=["easy"])
    assert clocks(ada, match) == [(100, False)] * 4


def test_placing_and_taking_back_earn_nothing(ada, bo, wait):
    match = table(ada, bo, game="cities")
    bo.move(match)
    ada.move(match)
    wait(50)
    ada.move(match, {"type": "take", "row": "tiles", "slot": 0})
    for _ in range(3):
        ada.move(match)
        ada.move(match, {"type": "undo"})
    assert clocks(ada, match)[0] == (50, True)
    ada.move(match)
    ada.move(match, {"type": "end"})
    assert clocks(ada, match) == [(60, False), (100, True)]


@EVERY_GAME
def test_time_runs_out_unwatched_and_the_seat_is_placed_last(ada, wait, game):
    match = table(ada, game=game, bots=["easy", "easy"])
    while ada.view(match)["awaiting"][0]:
        tasks.move_bots(match)
    wait(99)
    assert ada.detail(match)["seats"][0]["forfeit"] is None
    wait(2)
    seat = ada.detail(play_out(match))["seats"][0]
    assert (seat["forfeit"], seat["place"]) == ("timeout", 3)
    assert difference(Match.objects.get()) is None


def test_a_move_after_the_bell_is_refused_even_before_the_sweep(ada, bo, wait):
    match = table(ada, bo)
    bo.move(match)
    late = ada.view(match)["legal"][0]
    wait(101, sweep=False)
    assert refusal(ada.move(match, late)) == (403, "not_seated")
    assert ada.view(match)["seats"][0]["forfeit"] == "timeout"


def test_a_seat_is_taken_back_once_and_stays_last(ada, bo, wait):
    match = table(ada, bo)
    bo.move(match)
    wait(101)
    assert ada.view(match)["may_return"]
    assert ada.post(f"matches/{match}/return/").json()["legal"]
    assert clocks(ada, match)[0] == (50, True)
    wait(51)
    assert refusal(ada.post(f"matches/{match}/return/")) == (409, "cannot_return")
    assert [seat["place"] for seat in ada.detail(play_out(match))["seats"]] == [2, 1]
    assert difference(Match.objects.get()) is None


def test_one_who_resigned_cannot_come_back(ada, bo):
    match = table(ada, bo)
    ada.post(f"matches/{match}/resign/")
    assert refusal(ada.post(f"matches/{match}/return/")) == (409, "cannot_return")


@EVERY_GAME
def test_a_table_at_which_nobody_moves_is_aborted(ada, bo, wait, game):
    match = table(ada, bo, game=game)
    for _ in range(2):
        wait(101)
        while Match.objects.get().due_at:
            tasks.move_bots(match)
    assert ada.view(match)["status"] == "aborted"
    assert not any(running for _, running in clocks(ada, match))
    assert difference(Match.objects.get()) is None


def test_a_damaged_match_does_not_keep_other_clocks_from_running_out(ada, bo, wait):
    damaged, sound = table(ada, bots=["easy"]), table(bo, bots=["easy"])
    Match.objects.filter(pk=damaged).update(state="{}", deadline=0)
    wait(101)
    assert bo.detail(sound)["seats"][0]["forfeit"] == "timeout"


def test_an_outage_takes_no_time(ada, bo, wait):
    match = table(ada, bo)
    for seconds in [0, 2, 2, 500]:
        wait(seconds)
        heartbeat.beat()
    wait(2)
    assert clocks(ada, match) == [(94, True), (94, True)]


@EVERY_GAME
def test_overlapping_pauses_neither_give_nor_take_time(ada, bo, wait, game):
    match = table(ada, bo, clock=SLOW, game=game)
    seat = ada.view(match)["awaiting"][0]
    wait(DAY)
    holidays.begin((ada, bo)[seat].player, 4)
    wait(DAY)
    writer.pause(match, True)
    heartbeat.beat()
    wait(5 * DAY)  # The site is down, and the holiday ends meanwhile.
    heartbeat.beat()
    both = len(ada.view(match)["awaiting"]) == 2
    other = DAY if both else 3 * DAY
    assert [clocks(ada, match)[n] for n in (seat, 1 - seat)] == [(2 * DAY, False), (other, False)]
    writer.pause(match, False)
    wait(2)
    assert clocks(ada, match)[seat] == (2 * DAY - 2, True)
    assert clocks(ada, match)[1 - seat] == (other - 2 * both, both)


def test_a_holiday_stops_turn_based_clocks_old_and_new_but_no_live_one(ada, bo, wait):
    before, live = table(ada, bo, clock=SLOW), table(ada, bo)
    holidays.begin(ada.player, 10)
    during = table(ada, bo, clock=SLOW)
    assert [clocks(ada, match)[0][1] for match in (before, during, live)] == [False, False, True]
    wait(2.5 * DAY)
    holidays.end(ada.player)
    assert clocks(ada, during)[0] == (3 * DAY, True)
    assert holidays.days_left(ada.player) == 27


@pytest.mark.parametrize(
    "clock",
    [{"bank": 0}, {"bank": 60, "increment": -1}, {"bank": 31 * DAY}, {"bank": "60"}, {}, 60],
)
def test_a_bad_clock_is_refused(ada, clock):
    response = ada.post("matches/", game="cities", seats=2, clock=clock)
    assert refusal(response) == (400, "invalid")
    assert "clock" in response.json()["detail"]
