"""Sanctions, reports, the data download and deletion, in clubs."""

import pytest

from accounts.moderation import bans
from accounts.privacy import deletion
from games.models import Report
from leaderboards.clubs.models import Club
from tests.support.cast import Person, refusal
from tests.support.entrance import download
from tests.support.organising import Console, found
from tests.support.social import inbox_of


@pytest.fixture
def staff(db):
    return Person("steward", is_staff=True)


def test_the_longest_standing_member_takes_over_from_a_deleted_last_leader(ada, bo, cy, staff):
    ada.post("clubs/", slug="owls", name="Owls")
    for person in (Person("robot", is_bot=True), cy, bo):
        person.post("clubs/owls/join/")
    cup = found(ada, club="owls")
    deletion.delete(ada.player)
    club = bo.get("clubs/owls/").json()
    assert (club["leaders"], club["members"]) == (["cy"], 3)
    assert "You are now a leader of Owls" in inbox_of(cy)[0]
    assert bo.get("events/cup/").json()["status"] == "open"
    assert Console(cy, cup).get().status_code == 200
    assert inbox_of(staff) == []


def test_a_suspended_leader_stays_and_cannot_stand_in(
    club, ada, bo, staff, django_capture_on_commit_callbacks
):
    def suspend(person):
        with django_capture_on_commit_callbacks(execute=True):
            bans.apply(staff.player, person.player, "suspend", "Rude")

    found(ada, club="owls")
    suspend(ada)
    assert inbox_of(staff) == []
    assert refusal(bo.post("clubs/owls/leave/")) == (409, "last_leader")
    suspend(bo)
    assert [notice.kind for notice in staff.player.notices.order_by("id")] == [
        "club_orphaned",
        "orphaned",
    ]
    assert staff.patch("clubs/owls/members/cy/", leader=True).status_code == 200
    assert staff.get("clubs/owls/").json()["leaders"] == ["ada", "bo", "cy"]


def test_a_muted_leader_runs_the_club_and_writes_nothing(club, ada, staff):
    ada.post("clubs/owls/circuits/", slug="winter", name="Winter")
    bans.apply(staff.player, ada.player, "mute", "Rude")
    for response in (
        ada.post("clubs/", slug="own", name="Own"),
        ada.patch("clubs/owls/", name="Rude"),
        ada.patch("clubs/owls/", description="Rude"),
        ada.post("clubs/owls/circuits/", slug="rude", name="Rude"),
        ada.patch("clubs/owls/circuits/winter/", name="Rude"),
    ):
        assert refusal(response) == (403, "muted")
    assert ada.patch("clubs/owls/", name="Owls", joining="approval").status_code == 200
    assert ada.patch("clubs/owls/circuits/winter/", name="Winter", best_of=2).status_code == 200


def test_a_report_is_about_who_wrote_the_words_and_keeps_them(club, bo, cy, staff):
    bo.patch("clubs/owls/", description="Buy <i>pills</i>")
    assert "/clubs/owls/report/" in cy.browser().get("/clubs/owls/").text
    assert cy.browser().post("/clubs/owls/report/", {"reason": "spam"}).status_code == 302
    bo.patch("clubs/owls/", description="Innocent")
    report = Report.objects.get(player=bo.player)
    assert "Buy &lt;i&gt;pills" in staff.browser().get(report.get_absolute_url()).text


def test_the_download_has_memberships_and_words_but_not_the_link(club, ada):
    data = download(ada.browser())
    assert [(each["club_slug"], each["leader"]) for each in data["clubs"]] == [("owls", True)]
    assert data["clubs_described"] == [{"slug": "owls", "name": "Owls", "description": ""}]
    assert club.invitation not in str(data)


def test_a_deleted_name_leaves_the_club_and_its_addresses(ada, bo):
    ada.post("clubs/", slug="adas-club", name="Ada’s club", description="Ask ada or bo")
    ada.post("clubs/adas-club/circuits/", slug="ada-cup", name="Ada cup")
    ada.post("clubs/adas-club/members/", player="bo")
    bo.post("clubs/adas-club/join/")
    deletion.delete(ada.player)
    club = Club.objects.get()
    circuit = club.circuits.get()
    for path in (bo.player.notices.earliest("id").url, circuit.get_absolute_url()):
        page = bo.browser().get(path)
        assert page.status_code == 200
    assert "ada" not in f"{club} {club.description} {circuit} {circuit.get_absolute_url()}".lower()
    assert not ada.player.memberships.exists()
    assert refusal(bo.post("clubs/", slug="adas-club", name="Mine")) == (409, "slug_taken")


def test_a_newcomer_cannot_rename_a_club_by_deleting_their_account(club):
    owls = Person("Owls")
    owls.post("clubs/owls/join/")
    deletion.delete(owls.player)
    assert Club.objects.values_list("slug", "name").get() == ("owls", "Owls")


def test_an_empty_club_goes_with_its_founder(ada):
    ada.post("clubs/", slug="owls", name="Owls")
    deletion.delete(ada.player)
    assert not Club.objects.exists()
