"""Founding a club, joining it, and leading it."""

import html
import re

import pytest

from accounts.lib.qr import qr_svg
from leaderboards.clubs import members
from leaderboards.clubs.models import Club
from tests.support.cast import Person, refusal
from tests.support.contract import answer
from tests.support.organising import found
from tests.support.social import inbox_of, relate

JOIN, LEAVE = "clubs/owls/join/", "clubs/owls/leave/"


def listed(reader):
    rows = answer(reader.get("clubs/owls/members/"))["results"]
    return {row["player"]: "leader" if row["leader"] else row["status"] for row in rows}


def test_anyone_joins_and_leaves_an_open_club(ada, bo, stranger):
    made = ada.post("clubs/", slug="owls", name=" Night  Owls ")
    assert (made.status_code, answer(made)["joining"]) == (201, "open")
    assert [answer(bo.post(JOIN))["status"] for _ in range(2)] == ["member", "member"]
    assert listed(stranger) == {"ada": "leader", "bo": "member"}
    (club,) = answer(stranger.get("clubs/", player="bo"))["results"]
    assert (club["name"], club["members"], club["leaders"]) == ("Night Owls", 2, ["ada"])
    assert 'href="/clubs/owls/"' in stranger.browser().get("/players/bo/").text
    answer(bo.post(LEAVE))
    assert listed(stranger) == {"ada": "leader"}
    assert "/clubs/owls/" not in stranger.browser().get("/players/bo/").text


def test_a_leader_answers_each_request(ada, bo, cy, stranger):
    ada.post("clubs/", slug="owls", name="Owls", joining="approval")
    assert [person.post(JOIN).status_code for person in (bo, bo, cy)] == [202, 202, 202]
    assert inbox_of(ada) == ["bo asks to join Owls.", "cy asks to join Owls."]
    assert listed(stranger) == {"ada": "leader"}
    assert listed(bo) == {"ada": "leader", "bo": "requested"}
    assert "/clubs/owls/" not in stranger.browser().get("/players/bo/").text
    assert refusal(bo.post("clubs/owls/members/bo/approve/")) == (403, "not_leader")
    assert answer(ada.post("clubs/owls/members/bo/approve/"))["status"] == "member"
    ada.browser().post("/clubs/owls/members/", {"action": "remove", "player": "cy"})
    assert inbox_of(bo) == ["You are now a member of Owls."]
    assert inbox_of(cy) == ["Your request to join Owls was turned down."]
    assert listed(ada) == {"ada": "leader", "bo": "member", "cy": "removed"}


def test_the_link_admits_until_it_is_replaced(ada, bo, cy, stranger):
    ada.post("clubs/", slug="owls", name="Owls", joining="invitation")
    assert refusal(bo.post(JOIN)) == (403, "entry_closed")
    link = answer(ada.get("clubs/owls/invitation/"))
    assert link["invitation"] not in bo.browser().get("/clubs/owls/").text
    assert "/join/" not in bo.browser().get("/clubs/owls/").text
    page = ada.browser().get("/clubs/owls/invite/").text
    assert qr_svg(link["url"], f"QR code for {link['url']}") in page
    assert link["invitation"] in stranger.browser().get(link["url"]).text  # Kept through sign-in.
    (key,) = re.findall(r'name="invitation" value="(.*?)"', bo.browser().get(link["url"]).text)
    bo.browser().post(f"/{JOIN}", {"invitation": key})
    new = answer(ada.post("clubs/owls/invitation/"))["invitation"]
    assert "out of date" in cy.post(JOIN, invitation=key).json()["detail"]
    assert "out of date" in cy.browser().get(link["url"]).text
    assert cy.post(JOIN, invitation=new).status_code == 200
    assert listed(stranger) == {"ada": "leader", "bo": "member", "cy": "member"}


def test_the_last_leader_cannot_go_by_any_road(club, ada, bo):
    answer(ada.patch("clubs/owls/members/bo/", leader=False))
    staff = Person("steward", is_staff=True)
    for response in (
        ada.post(LEAVE),
        ada.patch("clubs/owls/members/ada/", leader=False),
        ada.delete("clubs/owls/members/ada/"),
        staff.delete("clubs/owls/members/ada/"),
    ):
        assert refusal(response) == (409, "last_leader")
    assert f"/{LEAVE}" not in ada.browser().get("/clubs/owls/").text
    ada.browser().post("/clubs/owls/members/", {"action": "promote", "player": "cy"})
    assert ada.post(LEAVE).status_code == 200
    assert listed(bo) == {"cy": "leader", "bo": "member"}


def test_one_who_was_removed_comes_back_only_if_invited_by_name(club, ada, cy):
    assert ada.delete("clubs/owls/members/CY/").status_code == 204
    cy.post(LEAVE)
    assert refusal(cy.post(JOIN, invitation=club.invitation)) == (403, "barred")
    assert refusal(ada.post("clubs/owls/members/cy/approve/")) == (409, "not_requested")
    assert refusal(ada.patch("clubs/owls/members/cy/", leader=True)) == (409, "not_member")
    assert answer(ada.post("clubs/owls/members/", player="cy"))["status"] == "invited"
    cy.browser().post(cy.player.notices.get(kind="club_invitation").accept_url)
    assert listed(ada)["cy"] == "member"
    assert not cy.player.notices.exclude(accept_url="").exists()


def test_opening_a_club_admits_those_who_asked(ada, bo):
    ada.post("clubs/", slug="owls", name="Owls", joining="approval")
    bo.post(JOIN)
    assert answer(ada.patch("clubs/owls/", joining="open"))["members"] == 2


def test_a_block_stops_invitations_and_requests_from_reaching_the_inbox(ada, bo):
    ada.post("clubs/", slug="owls", name="Owls", joining="approval")
    relate(bo, ada, "block")
    assert refusal(ada.post("clubs/owls/members/", player="bo")) == (403, "not_approachable")
    relate(ada, bo, "block")
    assert bo.post(JOIN).status_code == 202
    assert inbox_of(ada) == inbox_of(bo) == []


@pytest.mark.parametrize(
    "bad", [{"slug": "A b"}, {"name": "\u200b"}, {"joining": "x"}, {"description": "x" * 4001}]
)
def test_bad_input_names_its_field(ada, bad):
    response = ada.post("clubs/", {"slug": "owls", "name": "Owls"} | bad)
    assert refusal(response) == (400, "invalid")
    assert response.json()["detail"].startswith(*bad)


@pytest.mark.parametrize("name", ["Owls", "New"])
def test_a_refused_form_keeps_what_was_typed(club, ada, name):
    sent = {"name": name, "description": "<b>Fridays</b>", "joining": "approval"}
    page = ada.browser().post("/clubs/new/", sent)
    assert (page.status_code, list(page.context["form"].errors)) == (400, ["slug"])
    assert html.escape(sent["description"]) in page.text


def test_limits(club, ada, monkeypatch):
    monkeypatch.setattr(members, "MOST_LEADERS", 2)
    monkeypatch.setattr(members, "MOST_MEMBERS", 3)
    monkeypatch.setattr(members, "MOST_CLUBS", 1)
    assert refusal(ada.patch("clubs/owls/members/cy/", leader=True)) == (409, "too_many_leaders")
    assert refusal(Person("di").post(JOIN)) == (409, "club_full")
    assert refusal(ada.post("clubs/", slug="more", name="More")) == (409, "too_many_clubs")


def test_a_club_with_a_past_is_deleted_only_by_staff(club, ada):
    cup, staff = found(ada, club="owls"), Person("steward", is_staff=True)
    assert refusal(staff.delete("clubs/owls/")) == (409, "club_in_use")
    club.competitions.update(status="finished")
    assert refusal(ada.delete("clubs/owls/")) == (409, "club_in_use")
    assert staff.delete("clubs/owls/").status_code == 204
    assert not Club.objects.exists()
    assert ada.browser().get(cup.get_absolute_url()).status_code == 200
