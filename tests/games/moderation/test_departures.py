"""Suspending, closing and deleting take one path, and none leaves anyone waiting."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from accounts.moderation import bans
from accounts.privacy import deletion
from games import tasks
from games.models import Match, Seat
from leaderboards.competitions import entries, stages
from leaderboards.console import people, timing
from leaderboards.models import Competition, Rating
from tests.support import events
from tests.support.cast import EVERY_GAME, Person, play_out, refusal
from tests.support.social import inbox_of

DAY = timedelta(days=1)
EVERY_WAY = pytest.mark.parametrize("way", ["suspend", "close", "delete"])


@pytest.fixture
def shut(steward, decide, django_capture_on_commit_callbacks):
    def shut(person, way):
        if way == "suspend":
            assert decide(steward, person, "suspend").status_code == 302
        elif way == "delete":
            deletion.delete(person.player)
        else:
            admin = Person("chief", is_staff=True, is_superuser=True).browser()
            with django_capture_on_commit_callbacks(execute=True):
                page = f"/admin/accounts/player/{person.player.pk}/change/"
                assert admin.post(page).status_code == 302
        assert not Player.objects.filter(leaving=True).exists()

    return shut


def suspend(steward, name, length=DAY):
    bans.apply(steward.player, Player.objects.get(username=name), "suspend", "Rude.", length)
    tasks.settle_sanctions()


@EVERY_WAY
@EVERY_GAME
def test_no_table_waits_for_them(ada, bo, shut, game, way):
    running, waiting = ada.open_table(bo, game=game), ada.open_table(game=game, seats=3)
    shut(ada, way)
    seat = Seat.objects.get(match=running, player=ada.player)
    assert (seat.stand_in, seat.forfeit) == (True, "" if way == "suspend" else "resigned")
    assert bo.post(f"matches/{waiting}/join/").status_code == 409


@EVERY_WAY
def test_what_they_alone_organise_goes_on_and_all_are_told(ada, bo, cy, steward, shut, way):
    event, shared = events.found(ada, entrants=1), events.found(ada, slug="shared")
    people.appoint(shared, ada.player, cy.player)
    entries.join(event, bo.player), entries.join(shared, ada.player)
    (match,) = events.start(ada)
    timing.pause(event, ada.player), timing.pause(shared, ada.player)
    shut(ada, way)
    assert list(Competition.objects.exclude(paused_at=None)) == [shared]
    assert not Match.objects.get(pk=match).paused
    for person in (bo, steward):
        (told,) = [text for text in inbox_of(person) if "has no organiser now" in text]
        assert "clocks run again" in told
    assert ada.player.entries.get().state == ("entered" if way == "suspend" else "withdrawn")
    assert event.organisers.exists() == (way != "delete")


def test_deleting_while_suspended_resigns_and_the_bot_takes_no_rating(ada, bo, shut):
    match = ada.open_table(bo)
    for person in (ada, bo):
        person.move(match)
    shut(ada, "suspend"), shut(ada, "delete")
    seats = {seat["player"]: seat for seat in bo.detail(play_out(match))["seats"]}
    assert (seats[ada.player.former_name]["forfeit"], seats["bo"]["place"]) == ("resigned", 1)
    changes = Rating.objects.filter(player=bo.player).values_list(
        "changes__before", "changes__after"
    )
    assert all(after >= before for before, after in changes)


@pytest.mark.parametrize(("style", "entrants"), [("swiss", 2), ("same-deal", 2), ("knockout", 3)])
def test_an_event_waits_out_a_suspension(ada, steward, later, style, entrants):
    event = events.found(ada, entrants, format=style, rounds=3)
    events.play_all(first := events.start(ada))
    resting = {f"p{n}" for n in range(entrants)} - set(events.seated(*first))
    suspend(steward, name := min(resting, default="p1"))
    stages.sweep()
    event.refresh_from_db()
    assert event.status == "playing"
    assert refusal(ada.post("events/cup/rounds/")) == (409, "too_few_entrants")
    later(DAY)
    tasks.settle_sanctions()
    assert name in events.seated(*events.start(ada))


def test_a_scheduled_event_goes_on_by_itself_afterwards(ada, steward, later):
    event = events.found(ada, 2, rounds=3, stage_minutes=60)
    events.play_all(events.start(ada))
    suspend(steward, "p1")
    for wait, rounds in ((timedelta(hours=1), 1), (timedelta(hours=25), 2)):
        later(wait)
        tasks.settle_sanctions(), stages.sweep()
        event.refresh_from_db()
        assert (event.stages.count(), event.starts_at > timezone.now()) == (rounds, True)


def test_it_does_not_wait_for_someone_suspended_for_good(ada, steward):
    event = events.found(ada, 2, rounds=3)
    events.play_all(events.start(ada))
    stages.sweep()
    suspend(steward, "p1", None)
    event.refresh_from_db()
    assert event.status == "finished"


def test_nobody_takes_a_round_robin_by_byes_while_their_rivals_are_suspended(ada, steward):
    events.found(ada, 3, format="round-robin")
    events.play_all(events.start(ada))
    suspend(steward, "p0"), suspend(steward, "p1")
    assert refusal(ada.post("events/cup/rounds/")) == (409, "too_few_entrants")
