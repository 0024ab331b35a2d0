import csv
import io

import pytest
from icalendar import Calendar
from openpyxl import load_workbook

from accounts.exports import csv_lines
from leaderboards.competitions import stages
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
    assert set(before) == {"event-cup-2@plaza", f"{first.id}@plaza", f"{second.id}@plaza"}
    coming = before["event-cup-2@plaza"]
    assert coming["summary"] == "Cup; of, tea, round 2"
    assert coming.start == stage.deadline.replace(microsecond=0)
    play_out(first.id)
    assert set(events()) == set(before)
    assert set(events(player=names(first)[0])) == {"event-cup-2@plaza", f"{first.id}@plaza"}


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
