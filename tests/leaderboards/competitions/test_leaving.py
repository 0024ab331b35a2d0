"""Leaving ends one's matches, and nobody is rated on terms that they did not accept."""

from datetime import timedelta

import pytest

from games.clocks.pace import DAY, PRESETS, Clock
from games.models import Match
from games.play import writer
from leaderboards.competitions import stages
from leaderboards.console import terms
from tests.support.cast import play_for_real, play_out
from tests.support.organising import Console, found, tables
from tests.support.rulings import gains
from tests.support.social import inbox_of

FAST = PRESETS["fast"][1]


def entered(organiser, *people, kind="event", **more):
    competition = found(organiser, kind, seats=len(people), **more)
    terms.change(competition, bank=2 * DAY)
    for person in people:
        person.post(f"{kind}s/cup/join/")
    return competition


def forfeits(match):
    return {seat.name: seat.forfeit for seat in match.load_seats()}


@pytest.mark.parametrize("kind", ["league", "event"])
def test_leaving_resigns_every_running_match_and_the_page_says_so(ada, bo, cy, kind):
    competition = entered(ada, bo, cy, kind=kind)
    stages.start_next(competition)
    elsewhere, matches = bo.open_table(cy), tables(competition)
    assert "Leaving resigns the" in bo.browser().get(competition.get_absolute_url()).text
    for match in matches:
        play_for_real(match.id)
    assert bo.post(f"{kind}s/cup/leave/").status_code == 200
    assert [forfeits(match) for match in matches] == [{"bo": "resigned", "cy": ""}] * len(matches)
    assert not any(seat["forfeit"] for seat in bo.view(elsewhere)["seats"])
    play_out(matches[0].id)
    assert gains()["bo"] < 0 < gains()["cy"]


def test_a_round_waits_for_no_clock_of_those_who_left(ada, bo, cy):
    stages.start_next(event := entered(ada, bo, cy))
    for person in (bo, cy):
        person.post("events/cup/leave/")
    (match,) = tables(event)
    assert match.deadline is None
    play_out(match.id)
    assert ada.get("events/cup/").json()["rounds"][0]["status"] == "finished"
    assert gains() == {}


def test_one_who_is_withdrawn_forfeits_and_keeps_their_rating(ada, bo, cy):
    event = found(ada, entrants=1)
    for person in (bo, cy):
        person.post("events/cup/join/")
    stages.start_next(event)
    (match,) = tables(event)
    play_for_real(match.id)
    console = Console(ada, event)
    assert "at no cost in rating" in console.get("entrants/").text
    console.press_on("bo", "withdraw")
    assert forfeits(match)["bo"] == "withdrawn"
    play_out(match.id)
    assert (match.seats.get(player=bo.player).place, sorted(gains())) == (3, ["cy", "p0"])


@pytest.mark.parametrize("accepted", [False, True])
def test_a_shortened_clock_rates_only_those_who_accept_it(ada, bo, cy, accepted):
    event = entered(ada, ada, bo, cy)
    terms.change(event, bank=FAST.bank, increment=FAST.increment)
    assert "has a shorter clock now" in inbox_of(bo)[-1]
    assert "Accept the clock" in bo.browser().get("/events/cup/").text
    for person in (ada, bo, cy) if accepted else (ada, cy):
        person.browser().post("/events/cup/join/")
    assert ("Accept the clock" in bo.browser().get("/events/cup/").text) != accepted
    stages.start_next(event)
    play_out(tables(event)[0].id)
    assert sorted(gains()) == (["ada", "bo", "cy"] if accepted else ["ada", "cy"])


def test_switching_ratings_on_rates_only_those_who_agreed_to_them(ada, bo, cy):
    found(ada)
    ada.post("events/cup/join/")
    ada.patch("events/cup/", rated=False)
    for person in (bo, cy):
        person.post("events/cup/join/")
    assert "Play rated" not in bo.browser().get("/events/cup/").text
    ada.patch("events/cup/", rated=True)
    assert ["is rated now" in str(inbox_of(each)) for each in (ada, bo, cy)] == [False, True, True]
    assert "Play rated" in cy.browser().get("/events/cup/").text
    cy.browser().post("/events/cup/join/")
    assert "Play rated" not in cy.browser().get("/events/cup/").text
    play_out(*ada.post("events/cup/rounds/").json()["matches"])
    assert sorted(gains()) == ["ada", "cy"]


@pytest.mark.parametrize("changes", [[Clock(5 * DAY, 60)], [FAST, Clock(2 * DAY, 10)]])
def test_a_clock_that_is_no_shorter_needs_no_accepting(ada, bo, cy, changes):
    event = entered(ada, bo, cy)
    for clock in changes:
        terms.change(event, bank=clock.bank, increment=clock.increment)
    stages.start_next(event)
    play_out(tables(event)[0].id)
    assert sorted(gains()) == ["bo", "cy"]


def test_a_start_that_people_miss_costs_them_nothing_and_lifts_nobody(ada, bo, cy, later):
    later(timedelta())
    stages.start_next(event := entered(ada, ada, bo, cy))
    (match,) = tables(event)
    ada.move(match.id)
    later(timedelta(days=3))
    writer.time_out(match.id)
    play_out(match.id)
    assert forfeits(match) == {"ada": "", "bo": "timeout", "cy": "timeout"}
    assert (gains(), Match.objects.get().rated) == ({}, False)
