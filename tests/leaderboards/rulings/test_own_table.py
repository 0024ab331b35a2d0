"""Nobody rules at their own table, and no seat is taken from someone who is playing it."""

from datetime import timedelta

import pytest

from games.models import Deal, Match
from games.play import writer
from leaderboards.competitions import stages
from leaderboards.console import timing
from tests.support.cast import Person, play_for_real, play_out, refusal
from tests.support.organising import Console, found, names, tables
from tests.support.rulings import gains, hand_on, result, rule, ruled
from tests.support.social import inbox_of

OWN_TABLE = 403, "own_table"


@pytest.fixture
def di(cup):
    cup.enter(person := Person("di"))
    return person


@pytest.fixture(params=["olga", "staff"])
def official(request):
    return request.getfixturevalue(request.param)


def test_one_who_is_losing_cannot_substitute_their_rival(cup, official, ada, di):
    match = play_for_real(cup.table(official, ada))
    ada.post(f"matches/{match}/substitute-request/")
    assert refusal(rule(official, match, "substitute", seat=1, player="di")) == OWN_TABLE
    assert refusal(rule(official, match, "void")) == OWN_TABLE
    official.post(f"matches/{match}/resign/")
    play_out(match)
    assert gains()[official.name] < 0 < gains()["ada"]


def test_nobody_rules_on_their_own_result(cup, official, ada):
    match = play_for_real(cup.table(official, ada))
    official.post(f"matches/{match}/resign/")
    play_out(match)
    before = gains()
    assert refusal(rule(official, match, "set-places", places=[1, 2])) == OWN_TABLE
    assert (result(match), gains()) == ((False, [2, 1]), before)
    voided = ruled(Person("judge", is_staff=True), match, "void")
    assert refusal(rule(official, match, "restore")) == OWN_TABLE
    assert refusal(rule(official, match, "undo", ruling=voided)) == OWN_TABLE


def test_staff_do_not_rule_on_their_own_friendly(staff, ada):
    assert refusal(rule(staff, play_out(staff.open_table(ada)), "void")) == OWN_TABLE


def test_a_seat_that_was_handed_on_is_still_ones_own(cup, olga, staff, ada, di):
    match = cup.table(olga, ada)
    hand_on(staff, match, 0, "di")
    assert refusal(rule(olga, match, "void")) == OWN_TABLE
    assert refusal(rule(olga, match, "add-time", seat=0, seconds=60)) == OWN_TABLE


def test_time_can_be_given_to_a_rival_but_not_taken_back(cup, official, ada):
    match = cup.table(official, ada)
    assert refusal(rule(official, match, "add-time", seat=0, seconds=60)) == OWN_TABLE
    given = ruled(official, match, "add-time", seat=1, seconds=60)
    assert refusal(rule(official, match, "undo", ruling=given)) == OWN_TABLE


def test_extra_time_for_everyone_leaves_out_the_giver(cup, olga, ada, later):
    later(timedelta())
    match = cup.table(olga, ada)
    page = Console(olga, cup.competition).press("", "extend", seconds=600, reason="Fire drill.")
    assert "Every clock but your own" in page.text
    assert [round(clock["remaining"] / 60) for clock in ada.view(match)["clocks"]] == [60, 70]


def test_the_console_offers_only_time_for_a_rival_at_ones_own_table(cup, olga, ada):
    page = Console(olga, cup.competition).get(f"tables/{cup.table(olga, ada)}/")
    (form,) = page.context["forms"]
    assert (form.action, form.fields["seat"].choices) == ("add-time", [(1, "ada")])
    assert "This is your own table" in page.text


@pytest.mark.parametrize("whom", ["ada", "olga"])
def test_an_organiser_withdraws_nobody_from_their_own_table(cup, olga, ada, whom):
    match = cup.table(olga, ada)
    Console(olga, cup.competition).press_on(whom, "withdraw")
    assert [seat["forfeit"] for seat in ada.view(match)["seats"]] == [None, None]
    assert not cup.competition.entries.filter(state="withdrawn").exists()


@pytest.mark.parametrize("action", ["withdraw", "check-out"])
def test_an_organiser_who_is_knocked_out_cannot_take_the_winners_place(olga, action):
    event = found(olga, entrants=3, format="knockout", seats=2, rounds=None, check_in=True)
    olga.post("events/cup/join/")
    console = Console(olga, event)
    console.press("entrants/", "check-in-all")
    stages.start_next(event)
    own, other = sorted(tables(event), key=lambda match: "olga" not in names(match))
    (winner,), (loser, finalist) = set(names(own)) - {"olga"}, other.load_seats()
    writer.resign(own.id, olga.player)
    writer.resign(other.id, loser.player)
    for match in (own, other):
        play_out(match.id)
    stages.sweep()
    assert "you shared a table" in console.press_on(winner, action).text
    assert "you shared a table" not in console.press_on(loser.name, action).text
    stages.start_next(event)
    assert set(names(tables(event)[-1])) == {winner, finalist.name}


def test_a_seat_in_play_is_handed_on_only_while_its_holder_asks(running, official, olga, ada, di):
    def substitute():
        return rule(official, running, "substitute", seat=0, player="di")

    assert refusal(substitute()) == (409, "seat_in_use")
    ada.post(f"matches/{running}/substitute-request/")
    assert inbox_of(olga) == ["ada asks for a substitute in The Cup."]
    ada.post(f"matches/{running}/substitute-request/", wanted=False)
    assert refusal(substitute()) == (409, "seat_in_use")
    ada.browser().post(f"/matches/{running}/substitute-request/")
    assert substitute().status_code == 201
    assert di.view(running)["seat"] == 0


def test_a_seat_whose_time_ran_out_is_free_until_it_is_taken_back(
    running, olga, ada, bo, di, later
):
    ada.move(running)
    later(timedelta(hours=2))
    writer.time_out(running)
    bo.post(f"matches/{running}/return/")
    assert refusal(rule(olga, running, "substitute", seat=1, player="di")) == (409, "seat_in_use")
    ruled(olga, running, "substitute", seat=2, player="di")


def test_undoing_a_substitute_does_not_wait_for_one_who_resigned(running, olga, ada, di):
    ada.post(f"matches/{running}/resign/")
    ruled(olga, running, "undo", ruling=ruled(olga, running, "substitute", seat=0, player="di"))
    assert ada.view(running)["seats"][0]["stand_in"]


def test_only_a_seat_in_a_competition_can_ask_for_a_substitute(running, ada, bo, di):
    assert refusal(di.post(f"matches/{running}/substitute-request/")) == (403, "not_seated")
    assert refusal(ada.post(f"matches/{ada.open_table(bo)}/substitute-request/"))[0] == 400
    assert refusal(ada.post(f"matches/{play_out(running)}/substitute-request/"))[1] == "not_playing"


def test_nobody_seats_a_substitute_in_a_deal_that_they_play(cup, olga, ada, bo, cy, di):
    deal = Deal.objects.create(game="two-cities")
    cup.table(olga, ada, deal=deal)
    bo.post(f"matches/{(other := cup.table(bo, cy, deal=deal))}/resign/")
    assert refusal(rule(olga, other, "substitute", seat=0, player="di")) == OWN_TABLE


@pytest.mark.parametrize("sealed", [False, True])
def test_an_undone_substitute_stays_on_the_public_record(cup, olga, ada, bo, di, stranger, sealed):
    match = cup.table(ada, bo, deal=Deal.objects.create(game="two-cities") if sealed else None)
    ruled(olga, match, "undo", ruling=hand_on(olga, match, 0, "di"))
    for path in ("rulings/", "events/cup/rulings/"):
        listed = [(r["action"], r["undone"]) for r in stranger.get(path).json()["results"]]
        assert listed == [("undo", False), ("substitute", True)]
    assert "di took the seat of ada" in stranger.browser().get("/events/cup/rulings/").text
    assert "There has been a ruling" in bo.browser().get(f"/matches/{match}/").text


@pytest.mark.parametrize(("hours", "absent", "rated"), [(2, 1, False), (2, 0, True), (0, 1, True)])
def test_a_long_pause_that_ends_unseen_costs_only_its_maker(
    cup, olga, ada, later, hours, absent, rated
):
    later(timedelta())
    match = play_for_real(cup.table(olga, ada))
    while len(ada.view(match)["awaiting"]) < 2:
        play_out(match, score=False, moves=1)
    timing.pause(cup.competition, olga.player)
    later(timedelta(hours=hours))
    timing.resume(cup.competition, olga.player)
    (ada, olga)[absent].move(match)
    later(timedelta(hours=2))
    writer.time_out(match)
    assert [s.forfeit for s in Match.objects.get().seats.all()].index("timeout") == absent
    play_out(match)
    assert bool(gains()) == rated
