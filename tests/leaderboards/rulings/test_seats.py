from datetime import timedelta

import pytest

from games.clocks import holidays
from games.clocks.pace import DAY
from games.models import Deal, Match
from leaderboards.competitions import entries
from tests.support.cast import Person, play_out, refusal
from tests.support.rulings import command, hand_on, ratings, rule, ruled
from tests.support.social import inbox_of


@pytest.fixture
def di(cup):
    cup.enter(person := Person("di"))
    return person


def test_time_is_added_and_taken_back(running, olga, ada, later):
    later(timedelta())
    before = ada.view(running)["clocks"][0]["remaining"]
    added = ruled(olga, running, "add-time", seat=0, seconds=600)
    assert round((ada.view(running)["clocks"][0]["remaining"] - before) / 60) == 10
    ruled(olga, running, "undo", ruling=added)
    assert round((ada.view(running)["clocks"][0]["remaining"] - before) / 60) == 0


def test_undoing_a_substitution_gives_the_seat_back(running, cup, olga, ada, di):
    cup.enter(ed := Person("ed"))
    first = hand_on(olga, running, 0, "DI")
    assert (ada.view(running)["seat"], di.view(running)["seat"]) == (None, 0)
    assert "di took the seat of ada" in inbox_of(ada)[-1]
    second = hand_on(olga, running, 0, ed.name)
    assert refusal(rule(olga, running, "undo", ruling=first)) == (409, "superseded")
    ruled(olga, running, "undo", ruling=second)
    ruled(olga, running, "undo", ruling=first)
    assert (ada.view(running)["seat"], di.view(running)["seat"]) == (0, None)


def test_a_seat_that_was_handed_on_is_rated_for_nobody(running, cup, staff, di):
    cup.enter(Person("engine", is_bot=True))
    hand_on(staff, running, 0, "di")
    last = hand_on(staff, running, 0, "engine")
    play_out(running)
    assert [(r[0], r[2]) for r in ratings()[0]] == [(n, "players") for n in ("bo", "cy")]
    assert refusal(rule(staff, running, "undo", ruling=last)) == (409, "not_playing")
    command("verify_matches")


def test_a_substitute_has_joined_and_is_no_organiser(running, cup, olga, staff, ada, bo, di):
    def seat(name):
        return refusal(rule(olga, running, "substitute", seat=0, player=name))

    entries.invite(cup.competition, [entries.Invitation(Person("asked").player)])
    entries.leave(cup.competition, di.player)
    cup.enter(olga)
    assert seat("steward") == seat("asked") == seat("di") == (409, "not_entered")
    assert seat("olga") == (409, "is_organiser")
    assert seat("bo") == (409, "already_tried")
    casual = rule(staff, ada.open_table(bo), "substitute", seat=0, player="cy")
    assert refusal(casual) == (400, "invalid")


def test_nobody_is_brought_into_a_deal_that_they_have_seen(cup, olga, ada, bo, cy, di):
    deal = Deal.objects.create(game="two-cities")
    match = cup.table(ada, bo, cy, deal=deal)
    cup.table(di, Person("ed"), Person("flo"), deal=deal)
    assert refusal(rule(olga, match, "substitute", seat=0, player="di")) == (409, "already_tried")


def test_staff_have_the_last_word_on_a_seat(running, olga, staff, di):
    hand_on(staff, running, 0, "di")
    added = ruled(staff, running, "add-time", seat=0, seconds=60)
    assert refusal(rule(olga, running, "substitute", seat=0, player="ada"))[1] == "ruled_by_staff"
    assert refusal(rule(olga, running, "undo", ruling=added))[1] == "ruled_by_staff"
    ruled(olga, running, "add-time", seat=0, seconds=60)


def test_a_holiday_stops_the_clock_of_whoever_is_seated_by_a_ruling(running, olga, ada, di):
    Match.objects.update(bank=2 * DAY)
    holidays.begin(ada.player, 3)
    seated = hand_on(olga, running, 0, "di")
    assert di.view(running)["clocks"][0]["running"]
    ruled(olga, running, "undo", ruling=seated)
    assert not ada.view(running)["clocks"][0]["running"]
