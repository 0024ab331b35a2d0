from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.lib.errors import RequestError
from games import tasks
from games.models import Seat
from games.play import writer
from leaderboards.competitions import entries, stages
from leaderboards.console import terms, timing
from tests.support.cast import play_for_real, play_out
from tests.support.organising import Console, found, tables


@pytest.fixture
def cup(ada, later):
    later(timedelta())
    cup = found(ada, entrants=6, stage_minutes=60)
    stages.start_next(cup)
    cup.refresh_from_db()
    return cup


def clocks():
    return {round(seat.remaining(seat.match.site_time)) for seat in Seat.objects.all()}


def moved_by(cup):
    """How far the deadline and the next start are from where they were."""
    was, stage = cup.starts_at, cup.stages.select_related("competition").get()
    now = type(cup).objects.get(pk=cup.pk).starts_at
    return {round((moment - was).total_seconds()) for moment in (stage.deadline, now)}


def test_a_pause_takes_no_time_from_clocks_or_schedule(ada, cup, later):
    console = Console(ada, cup)
    later(timedelta(seconds=100))
    for _ in range(2):
        console.press("", "pause")
        later(timedelta(hours=1))
    tasks.sweep()
    stages.sweep()
    for _ in range(2):
        console.press("", "resume")
    assert (clocks(), moved_by(cup)) == ({500}, {7200})
    later(timedelta(seconds=50))
    assert clocks() == {450}
    assert not any(match.finished_by_bots for match in tables(cup))


def test_extra_time_for_a_stage_is_on_every_clock_and_on_the_record(ada, cup):
    Console(ada, cup).press("", "extend", seconds=300, reason="Fire drill")
    assert (clocks(), moved_by(cup)) == ({900}, {300})
    assert cup.rulings.filter(reason="Fire drill").count() == 6


def test_cancelling_lets_paused_matches_go_on(ada, cup):
    console = Console(ada, cup)
    console.press("", "pause")
    console.get("cancel/")
    assert all(match.paused for match in tables(cup))
    console.press("cancel/", "cancel")
    cup.refresh_from_db()
    assert (cup.status, cup.starts_at) == ("cancelled", None)
    assert [(match.status, match.paused) for match in tables(cup)] == [("playing", False)] * 2


def test_a_tables_page_makes_and_undoes_rulings(ada, bo, cup):
    console, match = Console(ada, cup), tables(cup)[0]
    page = f"tables/{match.id}/"
    console.press(page, "add-time", seat=1, seconds=60, reason="Spilt tea")
    assert clocks() == {600, 660}
    assert "Seat the substitute" not in console.get(page).text
    writer.ask_for_substitute(match.id, match.seats.first().player, True)
    assert "asks for a substitute" in console.get(page).text
    refused = console.press(page, "substitute", seat=0, player="bo", reason="Ill")
    assert "nobody is seated unasked" in refused.text
    bo.post("events/cup/join/")
    console.press(page, "substitute", seat=0, player="bo", reason="Ill")
    assert match.seats.get(number=0).player == bo.player
    play_out(match.id)
    assert "moved on" in console.press(page, "add-time", seat=1, seconds=60, reason="Late").text
    earned = [seat.place for seat in match.load_seats()]
    console.press(page, "set-places", place0=1, place1=1, place2=2, reason="Agreed")
    assert [seat.place for seat in match.load_seats()] == [1, 1, 3]
    console.press(page, "undo", ruling=match.rulings.last().pk, reason="Misheard")
    assert [seat.place for seat in match.load_seats()] == earned


def test_a_running_deadline_is_put_back_and_never_brought_forward(cup):
    with pytest.raises(RequestError, match="only be put back"):
        terms.change(cup, starts_at=cup.starts_at - timedelta(minutes=1))
    assert moved_by(cup) == {0}
    terms.change(cup, starts_at=cup.starts_at + timedelta(minutes=1))
    assert moved_by(cup) == {60}


def test_a_match_that_bots_finish_is_rated_only_for_a_forfeit(cup):
    untouched, resigned = tables(cup)
    writer.resign(play_for_real(resigned.id), resigned.seats.first().player)
    for match in (untouched, resigned):
        writer.finish_by_bots(match.id)
        play_out(match.id)
    assert [match.rated for match in tables(cup)] == [False, True]


def test_a_pause_that_overtakes_the_sweep_keeps_the_schedule(ada):
    cup = found(ada, entrants=3, starts_at=timezone.now())
    timing.pause(cup)
    assert stages.start_next(cup, due=cup.starts_at) is None


def test_an_event_that_ends_is_paused_no_more_and_invites_nobody(ada, bo):
    cup = found(ada, entrants=3, rounds=1)
    entries.invite(cup, [entries.Invitation(bo.player)])
    stages.start_next(cup)
    timing.pause(cup)
    play_out(tables(cup)[0].id)
    event = ada.get("events/cup/").json()
    assert (event["status"], event["paused"]) == ("finished", False)
    assert bo.player.notices.get().accept_url == ""
