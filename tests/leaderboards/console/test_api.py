"""The terms and the console, as a program uses them."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Notice, Player
from games.clocks.pace import Clock
from leaderboards.clubs.models import Club
from leaderboards.competitions import stages
from leaderboards.console import people, terms
from leaderboards.files import roster, vetting
from tests.support.cast import Person, refusal
from tests.support.contract import answer
from tests.support.organising import found, names, tables
from tests.support.social import inbox_of

BOTH = pytest.mark.parametrize("kind", ["event", "league"])
CLOSED = (403, "entry_closed")


def statuses(organiser, path="events/cup/"):
    return {e["name"]: e["status"] for e in answer(organiser.get(f"{path}entrants/"))["results"]}


@BOTH
def test_a_request_waits_for_approval(ada, bo, cy, kind):
    cup, path = found(ada, kind, entry="approval"), f"{kind}s/cup/"
    assert "Ask to enter" in bo.browser().get(cup.get_absolute_url()).text
    assert [each.post(f"{path}join/").status_code for each in (bo, bo, cy)] == [202] * 3
    assert statuses(ada, path) == {"bo": "requested", "cy": "requested"}
    assert inbox_of(ada) == ["Players ask to enter Cup."]
    first, second = (f"{path}entrants/{entry.pk}/" for entry in cup.entries.all())
    assert refusal(ada.post(f"{first}check-in/")) == (409, "not_entered")
    assert answer(ada.post(f"{first}approve/"))["status"] == "entered"
    assert answer(ada.post(f"{first}check-in/"))["checked_in"]
    assert answer(ada.post(f"{second}withdraw/"))["status"] == "withdrawn"
    assert refusal(ada.post(f"{second}approve/")) == (409, "not_requested")
    assert "declined" in inbox_of(cy)[0]
    assert bo.post(f"{path}join/").status_code == 200
    assert cy.post(f"{path}join/").status_code == 202
    assert answer(ada.post(f"{path}entrants/", player="CY"))["status"] == "entered"


@pytest.mark.parametrize("entry", ["members", "invitation"])
def test_an_outsider_needs_an_invitation(ada, bo, cy, entry):
    club = Club.objects.create(slug="owls", name="Owls")
    club.memberships.create(player=ada.player, leader=True)
    club.memberships.create(player=cy.player)
    club.memberships.create(player=bo.player, status="requested")
    found(ada, entry=entry, club="owls")
    assert refusal(bo.post("events/cup/join/")) == CLOSED
    assert "/join/" not in bo.browser().get("/events/cup/").text
    assert cy.post("events/cup/join/").status_code == (200 if entry == "members" else 403)
    assert answer(ada.post("events/cup/entrants/", player="bo"))["status"] == "invited"
    assert [each.post("events/cup/join/").status_code for each in (ada, bo)] == [200, 200]


def test_bot_accounts_are_kept_out(ada):
    cup, bot = found(ada, entrants=4, bot_accounts=False), Person("robot", is_bot=True)
    assert refusal(bot.post("events/cup/join/")) == CLOSED
    assert "bot account" in ada.post("events/cup/entrants/", player="robot").json()["detail"]
    Player.objects.filter(username="p0").update(is_bot=True)
    stages.start_next(cup)
    assert sorted(names(*tables(cup))) == ["p1", "p2", "p3"]


@BOTH
def test_terms_change_and_the_rest_stay(ada, kind):
    cup = found(ada, kind, entrants=3, time_zone="Asia/Tokyo", cap=9)
    path, year = f"{kind}s/cup/", cup.created_at.year + 1
    before = answer(ada.get(path))
    changes = {"rated": False, "points": [4, 1, 0], "cap": None, "rules": "# Prizes"}
    after = answer(ada.patch(path, starts_at=f"{year}-07-01T19:00", **changes))
    assert after == before | changes | {"starts_at": after["starts_at"]}
    assert after["starts_at"].startswith(f"{year}-07-01T10:00")
    assert "<h2>Prizes</h2>" in ada.browser().get(cup.get_absolute_url()).text
    stages.start_next(cup)
    assert {match.rated for match in tables(cup)} == {False}
    assert ada.patch(path, points=[4, 1, 0]).status_code == 200
    assert ada.patch(path, points=[5, 1, 0]).json()["detail"].startswith("points: ")


@pytest.mark.parametrize(
    "change",
    [
        {"entry": "members"},
        {"entry": "friends"},
        {"points": [1, 2, 3]},
        {"name": " "},
        {"rated": "no"},
        {"repeat": "daily"},
        {"starts_at": "2001-01-01T12:00"},
        {"game": "cities"},
        {"cut": 4},
    ],
)
def test_a_bad_term_is_named(ada, change):
    found(ada, format="round-robin")
    response = ada.patch("events/cup/", **change)
    assert refusal(response) == (400, "invalid")
    assert next(iter(change)) in response.json()["detail"]


def test_an_event_is_run_from_pairing_to_cancelling(ada):
    cup, path = found(ada, entrants=6), "events/cup/"
    seen = answer(ada.get(f"{path}pairings/"))
    one, other = (table["entrants"][0] for table in seen["results"])
    edited = answer(ada.post(f"{path}pairings/swap/", entrants=[one["id"], other["id"]]))
    assert refusal(ada.post(f"{path}rounds/", stamp=seen["stamp"])) == (409, "pairings_changed")
    answer(ada.post(f"{path}rounds/", stamp=edited["stamp"]))
    assert [names(match)[0] for match in tables(cup)] == [other["name"], one["name"]]
    assert answer(ada.post(f"{path}pause/"))["paused"]
    assert all(match.paused for match in tables(cup))
    assert not answer(ada.post(f"{path}resume/"))["paused"]
    answer(ada.post(f"{path}extra-time/", seconds=60))
    assert cup.rulings.count() == 6
    assert answer(ada.post(f"{path}announcements/", text="Tea"))["text"] == "Tea"
    assert answer(ada.post(f"{path}cancel/"))["status"] == "cancelled"
    assert refusal(ada.patch(path, name="Vase")) == (409, "competition_over")


def test_a_roster_is_all_or_none(ada, bo, cy):
    found(ada)
    rows = answer(ada.post("events/cup/roster/", text="bo\nnobody", preview=True))["results"]
    assert [bool(row["fault"]) for row in rows] == [False, True]
    assert "Row 2" in ada.post("events/cup/roster/", text="bo\nnobody").json()["detail"]
    assert statuses(ada) == {}
    answer(ada.post("events/cup/roster/", text="bo\ncy"))
    assert statuses(ada) == {"bo": "invited", "cy": "invited"}


def test_work_on_everyone_takes_no_more_queries_for_more(ada):
    def queries(slug, count):
        cup = found(ada, slug=slug, game="link-city", format="same-deal")
        players = [Player.objects.create_user(f"{slug}{n}") for n in range(count)]
        text = "username,team\n" + "".join(f"{p},t{n // 3}\n" for n, p in enumerate(players))
        with CaptureQueriesContext(connection) as seen:
            vetting.invite(cup, roster.read(text.encode()), ada.player)
            assert cup.entries.update(state="entered") == count
            people.mark_present(cup, ada.player, True)
            terms.change(cup, clock=Clock(60, 1))
        return len(seen)

    assert queries("few", 3) == queries("many", 30)
    assert Notice.objects.filter(accept_url="/events/many/join/").count() == 30
