"""A club's leaders organise all of its competitions."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Delivery, Hook
from leaderboards.clubs.models import Club
from leaderboards.competitions import entries, stages
from tests.support.cast import play_out, refusal
from tests.support.organising import Console, found, tables
from tests.support.social import inbox_of

TERMS = {"slug": "cup", "name": "Cup", "game": "two-cities", "seats": 3}
KINDS = pytest.mark.parametrize(("kind", "more"), [("event", {"format": "swiss"}), ("league", {})])


@KINDS
def test_only_a_leader_founds_for_a_club(club, ada, cy, kind, more):
    terms = TERMS | more
    assert refusal(cy.post(f"{kind}s/", **terms, club="owls")) == (403, "not_leader")
    assert "club" in ada.post(f"{kind}s/", **terms, club="none").json()["detail"]
    made = ada.post(f"{kind}s/", **terms, club="owls").json()
    assert (made["club"], made["organisers"]) == ("owls", ["ada", "bo"])
    assert cy.get(f"{kind}s/").json()["results"][0]["organisers"] == ["ada", "bo"]
    assert cy.post(f"{kind}s/", **terms | {"slug": "own"}, club=None).json()["club"] is None


@KINDS
def test_the_form_offers_the_clubs_that_one_leads(club, ada, cy, kind, more):
    path = f"/{kind}s/new/?club=owls"
    assert '<option value="owls" selected>' in ada.browser().get(path).text
    assert 'name="club"' not in cy.browser().get(path).text
    form = ada.browser().get(path).context["form"]
    sent = {field.name: field.value() for field in form if field.value() is not None}
    assert ada.browser().post(path, sent | TERMS).status_code == 302
    assert club.competitions.get().kind == kind


def test_organising_comes_and_goes_with_leading_even_for_the_founder(club, ada, bo, cy):
    cup = found(ada, club="owls")

    def organising():
        able = [p for p in (ada, bo, cy) if Console(p, cup).get().status_code == 200]
        assert able == [
            p for p in (ada, bo, cy) if p.browser().get("/competitions/").context["mine"]
        ]
        return able

    assert organising() == [ada, bo]
    assert "bo leads Owls" in Console(ada, cup).press("settings/", "dismiss", player="bo").text
    club.memberships.filter(player=ada.player).update(leader=False)
    club.memberships.filter(player=cy.player).update(leader=True)
    assert organising() == [bo, cy]


def test_a_leader_has_an_organisers_notices_webhooks_and_limits(club, ada, bo, cy):
    cup = found(ada, club="owls", entrants=1, rounds=1)
    for person in (ada, cy):
        entries.join(cup, person.player)
    # No worker runs, so nothing is ever sent to it.
    Hook.objects.create(owner=bo.player, url="https://hook.invalid/", topics=["round.finished"])
    assert bo.post("events/cup/rounds/").status_code == 201
    path = f"matches/{(match := tables(cup)[0]).pk}/"
    assert refusal(ada.post(f"{path}rulings/", action="void", reason="No")) == (403, "own_table")
    cy.post(f"{path}substitute-request/")
    assert "cy asks for a substitute in Cup." in inbox_of(bo)
    play_out(match.pk)
    stages.end_if_played(cup)
    assert Delivery.objects.count() == 1


@pytest.mark.parametrize("kind", ["event", "league"])
def test_a_list_makes_no_query_for_each_club(club, ada, stranger, kind):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert stranger.get(f"{kind}s/").status_code == 200
        return len(made)

    found(ada, kind, club="owls")
    few = queries()
    for slug in "abc":
        Club.objects.create(slug=slug, name=slug).memberships.create(player=ada.player, leader=True)
        found(ada, kind, slug=slug, club=slug)
    assert queries() == few


def test_a_competition_is_moved_in_and_out_only_by_a_leader(club, ada, bo, cy):
    own, cup = found(cy, slug="own"), found(ada)
    assert refusal(cy.patch("events/own/", club="owls")) == (403, "not_leader")
    assert 'name="club"' not in Console(cy, own).get("settings/").text
    assert ada.patch("events/cup/", club="owls").json()["organisers"] == ["ada", "bo"]
    ada.post("clubs/owls/circuits/", slug="winter", name="Winter", events=["cup"])
    Console(bo, cup).press("settings/", "appoint", player="cy")
    assert refusal(cy.patch("events/cup/", club=None)) == (403, "not_leader")
    assert cy.patch("events/cup/", club="owls", name="Mug").status_code == 200
    assert '<option value="owls" selected>' in Console(bo, cup).get("settings/").text
    assert bo.patch("events/cup/", club=None).json()["organisers"] == ["bo", "cy"]
    assert ada.get("clubs/owls/circuits/winter/").json()["events"] == []


def test_a_co_organiser_cannot_oust_the_founder_by_way_of_a_club(club, ada, cy):
    cup = found(cy)
    cy.post("events/cup/organisers/", player="ada")
    assert ada.patch("events/cup/", club="owls").status_code == 200
    assert refusal(ada.delete("events/cup/organisers/cy/")) == (409, "is_founder")
    assert 'value="dismiss"' not in Console(ada, cup).get("settings/").text
    assert cy.delete("events/cup/organisers/cy/").status_code == 204


def test_one_who_leaves_is_withdrawn_from_what_is_for_members_and_has_not_begun(club, ada, bo, cy):
    for slug, entry in {"open": "open", "coming": "members", "begun": "members"}.items():
        found(ada, slug=slug, club="owls", entry=entry)
        for person in (ada, bo, cy):
            assert person.post(f"events/{slug}/join/").status_code == 200
    ada.post("events/begun/rounds/")
    cy.post("clubs/owls/leave/")
    ada.delete("clubs/owls/members/bo/")
    for person in (bo, cy):
        entered = person.player.entries.joined().values_list("competition__slug", flat=True)
        assert set(entered) == {"open", "begun"}
        assert refusal(person.post("events/coming/join/")) == (403, "entry_closed")
