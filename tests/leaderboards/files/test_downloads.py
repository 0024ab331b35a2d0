import csv
import io
from datetime import timedelta

import pytest
from django.utils import timezone
from icalendar import Calendar
from openpyxl import load_workbook

from accounts.lib.csv_export import csv_lines
from games.play import writer
from leaderboards.competitions import stages
from leaderboards.competitions.models import Competition
from tests.support.cast import play_out
from tests.support.organising import found, names, tables


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        ("=1+1", "'=1+1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("-2", "'-2"),
        ("a;+b", "a;'+b"),
        ("a-b", "a-b"),
        (-2, "-2"),
    ],
)
def test_text_never_becomes_a_formula(cell, written):
    assert list(csv_lines([[cell]])) == [f"{written}\r\n"]


def test_a_team_named_as_a_formula_stays_text_in_both_files(ada, stranger):
    cup = found(ada, entrants=3, game="link-city", format="same-deal")
    cup.entries.update(team="=1+1")
    as_csv, as_xlsx = (
        stranger.browser().get(f"/events/cup/standings.{end}").content for end in ("csv", "xlsx")
    )
    assert {row["team"] for row in csv.DictReader(io.StringIO(as_csv.decode()))} == {"'=1+1"}
    cell = load_workbook(io.BytesIO(as_xlsx)).active["C2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_the_files_hold_the_standings(ada, stranger):
    cup = found(ada, entrants=3)
    stages.start_next(cup)
    play_out(tables(cup)[0].id)
    book = load_workbook(io.BytesIO(stranger.browser().get("/events/cup/standings.xlsx").content))
    rows = [(row[0], row[1], row[5]) for row in list(book.active.values)[1:]]
    standings = stranger.get("events/cup/").json()["standings"]
    assert rows == [(row["rank"], row["player"], row["points"]) for row in standings]
    assert sum(row[2] for row in rows) == 10


def test_the_calendar_keeps_its_ids_and_can_be_one_players(ada, stranger):
    cup = found(ada, entrants=6, stage_minutes=60, name="Cup; of, tea")
    stage = stages.start_next(cup)

    def events(**query):
        feed = stranger.browser().get("/events/cup/fixtures.ics", query).content
        return {str(event["uid"]): event for event in Calendar.from_ical(feed).events}

    first, second = tables(cup)
    before = events()
    [uid] = set(before) - {f"{first.id}@plaza", f"{second.id}@plaza"}
    coming = before[uid]
    assert coming["summary"] == "Cup; of, tea, round 2"
    assert coming.start == stage.deadline.replace(microsecond=0)
    play_out(first.id)
    assert set(events()) == set(before)
    assert set(events(player=names(first)[0])) == {uid, f"{first.id}@plaza"}


def test_no_round_is_promised_after_the_final(ada, stranger):
    stages.start_next(found(ada, entrants=3, format="knockout", rounds=None, stage_minutes=60))
    feed = stranger.browser().get("/events/cup/fixtures.ics").text
    assert (feed.count("BEGIN:VEVENT"), "round 2" in feed) == (1, False)


@pytest.mark.parametrize(
    "asked", ["fixtures.ics?player=nobody", "fixtures.ics?who=ada", "standings.csv?stage=9"]
)
def test_a_bad_filter_is_not_ignored(ada, stranger, asked):
    found(ada)
    assert stranger.browser().get(f"/events/cup/{asked}").status_code == 400


def test_the_calendar_tells_nothing_of_a_sealed_table(ada, stranger):
    cup = found(ada, entrants=6, format="same-deal")
    stages.start_next(cup)
    writer.correct(tables(cup)[0].pk, voided=True, places=None)
    feed = stranger.browser().get("/events/cup/fixtures.ics").text
    assert feed.count("STATUS:CONFIRMED") == 2


def calendar(stranger):
    return stranger.browser().get("/events/cup/fixtures.ics").content


def test_a_calendar_with_no_fixtures_has_a_component_and_no_event(ada, stranger):
    found(ada)
    assert [c.name for c in Calendar.from_ical(calendar(stranger)).subcomponents] == ["VTIMEZONE"]


def test_a_calendar_changes_only_when_an_event_does(ada, stranger, monkeypatch, settings):
    now, hour = timezone.now(), timedelta(hours=1)
    found(ada, starts_at=now + 24 * hour, stage_minutes=60, time_zone="Europe/Lisbon")
    first = calendar(stranger)
    monkeypatch.setattr(timezone, "now", lambda: now + hour)
    settings.SECRET_KEY = "another key"
    assert calendar(stranger) == first
    assert b"TZID" not in first
    seen = Calendar.from_ical(first).events
    for hours in (25, 24):
        Competition.objects.update(starts_at=now + hours * hour)
        seen += Calendar.from_ical(calendar(stranger)).events
    assert len({event["uid"] for event in seen}) == 1
    assert 0 == seen[0]["sequence"] < seen[1]["sequence"] < seen[2]["sequence"]
    assert seen[1]["dtstamp"].dt > seen[0]["dtstamp"].dt


def test_an_event_of_the_same_name_on_another_site_has_another_uid(ada, stranger):
    cup = found(ada, starts_at=timezone.now() + timedelta(days=1))
    [here] = Calendar.from_ical(calendar(stranger)).events
    Competition.objects.update(created_at=cup.created_at - timedelta(seconds=1))
    [there] = Calendar.from_ical(calendar(stranger)).events
    assert here["uid"] != there["uid"]


@pytest.mark.parametrize("kind", ["league", "event"])
def test_the_calendar_button_subscribes(ada, kind):
    cup = found(ada, kind, entrants=3)
    for page in ("", "console/"):
        html = ada.browser().get(cup.get_absolute_url() + page).text
        assert f'href="webcal://testserver/{kind}s/cup/fixtures.ics"' in html


def test_characters_that_xml_forbids_break_no_download(ada, stranger):
    odd = "Ow\uffff\ufffe\x01ls"
    cup = found(ada, entrants=3, game="link-city", format="same-deal")
    cup.entries.update(team=odd)
    Competition.objects.update(name=odd, starts_at=timezone.now() + timedelta(days=1))
    get = stranger.browser().get
    book = load_workbook(io.BytesIO(get("/events/cup/standings.xlsx").content))
    assert book.active["C2"].value == "Owls"
    assert Calendar.from_ical(calendar(stranger)).events[0]["summary"] == "Ow ls, round 1"
    assert get("/events/cup/standings.csv").content.startswith(b"\xef\xbb\xbfrank,")


def test_characters_that_xml_forbids_break_no_picture(ada, bo):
    words = [f"Inn\uffff{n}" for n in range(56)]
    match = play_out(ada.open_table(bo, game="link-city", options={"words": words}))
    assert ada.browser().get(f"/matches/{match}/picture.png").content.startswith(b"\x89PNG")
