import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.lib.qr import qr_svg
from leaderboards.competitions import stages
from leaderboards.console import timing
from leaderboards.in_person import guests, names, slips
from tests.support.in_person import finish_round, found, seating


def text(response):
    assert response.status_code == 200
    return " ".join(re.sub(r"<[^>]+>", " ", response.content.decode()).split())


def test_a_name_is_found_with_its_table_however_it_is_typed(ada, stranger):
    event = found(ada, accounts=4, names=6)
    guests.enter(event, ada.player, "Zoë <b>Ölund</b>")
    stages.start_next(event)
    tables, phone = seating(event), stranger.browser()
    listed = phone.get("/events/cup/rounds/1/names/").context["page"]
    assert [place.name[0] for place in listed] == [*"GGGGGGppppZ"]
    assert all(tables[place.table][place.seat - 1] == place.name for place in listed)
    page = text(phone.get("/events/cup/rounds/1/names/", {"name": "olund ZOE"}))
    assert f"Zoë &lt;b&gt;Ölund&lt;/b&gt; Table {listed[-1].table}" in page
    assert "Guest" not in page


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Łukasz", "lukasz"), ("Søren Kjær", "kjaer soren"), ("O’Brien", "o'brien"), ("Đặng", "dang")],
)
def test_a_name_is_found_from_an_english_keyboard(name, typed):
    assert names.fits(name, typed)
    assert names.fits(typed, name)


def test_the_projector_follows_the_evening_and_is_told_of_each_change(ada, client):
    event, seen = found(ada, names=8, rounds=2, stage_minutes=45), ""

    def poll():
        nonlocal seen
        response = client.get("/events/cup/projector/", headers={"X-Seen": seen})
        assert response.status_code == 200
        seen = response.context["version"]
        assert client.get("/events/cup/projector/", headers={"X-Seen": seen}).status_code == 204
        return response

    assert "8 players are ready" in text(poll())
    deadline = stages.start_next(event).deadline
    assert "Round 1 of 2 · Tables still playing: 1, 2" in text(poll())
    timing.extend(event, ada.player, 300, "")
    assert (deadline + timedelta(minutes=5)).isoformat() in poll().content.decode()
    timing.pause(event, ada.player)
    assert "Paused" in text(poll())
    timing.resume(event, ada.player)
    finish_round(event)
    page = text(poll())
    assert "Standings after round 1" in page
    assert f"1 {seating(event)[1][0]} 10" in page


def test_slips_carry_each_tables_key_at_the_sites_address(ada, settings):
    stage = stages.start_next(found(ada, names=7))
    here = {"headers": {"Host": "localhost"}}
    assert "Phones cannot open" in text(ada.browser().get("/events/cup/console/print/", **here))
    settings.SITE_URL = "http://hall.test:8000"
    page = ada.browser().get("/events/cup/console/print/", **here).content.decode()
    assert "Phones cannot open" not in page
    for table in stage.fixtures.all():
        address = f"http://hall.test:8000{slips.report_url(table)}"
        assert qr_svg(address, "QR code for reporting the result") in page


def test_the_code_at_the_door_enters_and_checks_in_with_one_tap(ada, bo, cy, stranger):
    event = found(ada, check_in=True, cap=2, names=1)
    assert "Sign in to check in" in text(stranger.browser().get("/events/cup/here/"))
    for person in (bo, cy):
        assert person.browser().post("/events/cup/here/").url == "/events/cup/"
    states = event.entries.exclude(player=None).values_list("state", "checked_in")
    assert list(states) == [("entered", True), ("waiting", False)]


@pytest.mark.parametrize(
    "terms", [{"format": "knockout"}, {"format": "same-deal", "game": "link-city"}]
)
def test_every_page_and_download_names_people_with_no_account(ada, terms):
    event = found(ada, accounts=1, names=7, starts_at=timezone.now() + timedelta(hours=1), **terms)
    browser, paths = ada.browser(), ["", "projector/", "console/entrants/", "standings.csv"]
    assert "Guest 3" in text(browser.get("/events/cup/console/pairings/"))
    stages.start_next(event)
    paths += ["rounds/1/", "rounds/1/names/", "fixtures.ics", "console/", "projector/?show=tables"]
    paths += [f"console/print/?sheet={sheet}" for sheet in ("slips", "names", "tables")]
    paths += ["bracket/"] * (event.format == "knockout")
    for _ in range(2):
        for path in paths:
            assert "Guest 3" in text(browser.get(f"/events/cup/{path}")), path
        finish_round(event)
    for path in ("standings.xlsx", "rulings/", "console/settings/"):
        assert browser.get(f"/events/cup/{path}").status_code == 200
    assert browser.get("/events/cup/rounds/1/deal/").status_code == 404


def test_queries_do_not_grow_with_the_room(ada):
    def queries(slug, people):
        event, browser = found(ada, slug=slug), ada.browser()
        guests.enter_all(event, [(f"Guest {n}", "") for n in range(people)])
        with CaptureQueriesContext(connection) as made:
            stages.start_next(event)
            for path in ("projector/", "rounds/1/names/", "console/print/", "console/entrants/"):
                text(browser.get(f"/events/{slug}/{path}"))
        return len(made)

    assert queries("small", 8) >= queries("large", 60)
