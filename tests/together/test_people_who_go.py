"""Suspensions, deletions and new passwords, in the middle of a club's life."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.authentication import tokens
from accounts.moderation import bans
from games.models import Hook
from leaderboards import tasks
from leaderboards.clubs import founding
from leaderboards.competitions import stages
from leaderboards.models import Competition
from tests.support import in_person
from tests.support.cast import Person, refusal
from tests.support.entrance import delete, holding
from tests.support.organising import Console, found
from tests.support.social import inbox_of

TABLE = "events/cup/rounds/1/tables/1/"


@pytest.fixture
def club(ada):
    return founding.found(ada.player, "owls", "Owls")


@pytest.fixture
def suspend(db, django_capture_on_commit_callbacks):
    staff = Person("steward", is_staff=True).player

    def apply(person, length=timedelta(days=1)):
        with django_capture_on_commit_callbacks(execute=True):
            bans.apply(staff, person.player, "suspend", "Rude", length)

    return apply


def circuit(reader):
    rows = reader.get("clubs/owls/circuits/year/").json()["standings"]
    return {row["name"]: row["points"] for row in rows}


def test_a_suspension_in_a_clubs_evening_keeps_the_result_and_skips_a_round(
    club, ada, bo, cy, suspend, later
):
    event = in_person.found(ada, club="owls", seats=2, entry="members")
    ada.post("clubs/owls/circuits/", slug="year", name="Year", events=["cup"])
    for person in (bo, cy):
        person.post("clubs/owls/join/")
        person.post("events/cup/join/")
    stages.start_next(event)
    scores = [50 if name == "bo" else 40 for name in in_person.seating(event)[1]]
    bo.post(f"{TABLE}result/", scores=scores)
    suspend(bo)
    assert refusal(bo.post("events/cup/chat/", text="Unfair")) == (403, "suspended")
    for name in ("Sam", "Kim"):
        ada.post("events/cup/entrants/", name=name)
    assert cy.post(f"{TABLE}confirm/").json()["status"] == "confirmed"
    assert circuit(cy) == {"bo": 3, "cy": 1}

    stages.start_next(event)
    assert "bo" not in str(in_person.seating(event))
    desk, entry = Console(ada, event).get("entrants/"), bo.player.entries.get()
    assert (desk.context["unseated"], desk.text.count("Cannot play just now")) == ([], 1)
    assert refusal(ada.patch(f"events/cup/entrants/{entry.pk}/", table=2)) == (409, "not_entered")
    later(timedelta(days=1))
    bans.end_those_due()
    assert ada.patch(f"events/cup/entrants/{entry.pk}/", table=2).status_code == 200


def test_a_deletion_after_a_real_table_moves_nobodys_points(club, ada):
    leaver = Person("Quillon")
    for slug in ("first", "cup"):
        event = in_person.found(ada, slug=slug, club="owls", seats=2, rounds=1)
        ada.post(f"events/{slug}/entrants/", name="Quillon")
        (leaver if slug == "cup" else ada).post(f"events/{slug}/join/")
        stages.start_next(event)
    ada.post("events/first/rounds/1/tables/1/result/", scores=[45, 45])
    leaver.post(f"{TABLE}result/", scores=[45, 45])
    leaver.post("events/cup/chat/", text="Quillon won")
    ada.post(f"{TABLE}confirm/")
    ada.post("clubs/owls/circuits/", slug="year", name="Year", events=["first", "cup"])
    delete(leaver)
    assert circuit(ada) == {"Quillon": 4, "ada": 2, leaver.player.former_name: 2}
    assert holding("Quillon") == {"leaderboards.Entry"}, "only the namesake who has no account"
    assert ada.get(TABLE[:-2]).json()["results"][0]["reports"][0]["by"] == leaver.player.username


@pytest.mark.parametrize(("length", "events"), [(timedelta(days=1), 2), (None, 1)])
def test_a_series_outlasts_a_suspension_that_ends(club, ada, suspend, later, length, events):
    start = timezone.now() + timedelta(hours=1)
    found(ada, club="owls", repeat="weekly", starts_at=start)
    suspend(ada, length)
    later(timedelta(hours=1))
    tasks.sweep()
    assert Competition.objects.count() == events


@pytest.mark.parametrize("gone", ["suspended", "deleted"])
def test_a_channel_passes_to_another_leader_or_to_the_clubs_heir(club, ada, bo, suspend, gone):
    club.memberships.create(player=bo.player, leader=gone == "suspended")
    found(ada, club="owls")
    Hook.objects.create(owner=ada.player, event="cup", shared=True, topics=["announcement"])
    (suspend if gone == "suspended" else delete)(ada)
    assert inbox_of(bo)[0] == "You now look after a Discord channel of Cup."
    bo.post("events/cup/announcements/", text="We go on")
    assert "We go on" in bo.player.hooks.get().deliveries.get().body


def test_a_new_password_spares_a_competitions_channel_and_says_what_it_removed(ada):
    channel = Hook.objects.create(owner=ada.player, event="cup", shared=True, topics=[])
    Hook.objects.create(owner=ada.player, topics=[])
    for _again in range(2):
        tokens.revoke_all(ada.player)
    assert Hook.objects.get() == channel
    assert ["removed your webhooks" in notice for notice in inbox_of(ada)] == [True]
