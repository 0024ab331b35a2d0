"""A circuit's table, against a count by hand."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from leaderboards.clubs import circuit_standings
from leaderboards.competitions import entries, stages
from leaderboards.competitions.models import Entry
from leaderboards.events import series
from leaderboards.in_person import guests
from leaderboards.rulings import adjustments
from tests.support.cast import Person, play_out, refusal
from tests.support.contract import answer
from tests.support.organising import found, tables

WINTER = "clubs/owls/circuits/winter/"


def real_table(slug):
    return f"events/{slug}/rounds/1/tables/1/"


def report(person, slug, scores):
    return answer(person.post(f"{real_table(slug)}result/", scores=scores))


@pytest.fixture
def evening(club, ada):
    def hold(slug, *finishers):
        """One real table of four, who earn 10, 6, 3 and 1. A string has no account."""
        event = found(ada, slug=slug, club="owls", venue="in-person", seats=4, rounds=1)
        order = [
            guests.enter(event, ada.player, who)
            if isinstance(who, str)
            else entries.join(event, who.player)
            for who in finishers
        ]
        table = stages.start_next(event).fixtures.get()
        report(ada, slug, [60 - order.index(seat.entry) for seat in table.seats.all()])
        return event

    return hold


@pytest.fixture
def winter(evening, ada, bo, cy):
    evening("one", bo, cy, "Sam Lee", "Kim")
    evening("two", "sam  LEE", bo, cy, "Sam Lee")
    evening("three", cy, "Sam Lee", "bo", "Kim")
    terms = {"slug": "winter", "name": "Winter", "events": ["one", "two", "three"], "best_of": 2}
    assert ada.post("clubs/owls/circuits/", **terms).status_code == 201


def table(reader):
    rows = answer(reader.get(WINTER))["standings"]
    return [(row["rank"], row["player"] or f"*{row['name']}", row["points"]) for row in rows]


def test_each_players_best_few_are_added_up(winter, stranger):
    assert table(stranger) == [
        (1, "bo", 10 + 6),
        (1, "cy", 10 + 6),
        (1, "*Sam Lee", 10 + 6),
        (4, "*bo", 3),
        (5, "*Kim", 1 + 1),
        (6, "*Sam Lee (2)", 1),
    ]
    results = stranger.get(WINTER).json()["standings"][1]["results"]
    assert [tuple(each.values()) for each in results] == [
        ("one", 2, 6, True),
        ("two", 3, 3, False),
        ("three", 1, 10, True),
    ]
    assert '<s title="Cup">(3)</s>' in stranger.browser().get(f"/{WINTER}").text


def test_a_guest_stays_one_row_when_an_account_of_their_name_comes_too(evening, ada, bo):
    evening("one", "Bo", "Kim")
    evening("two", "Bo", bo)
    ada.post("clubs/owls/circuits/", slug="winter", name="Winter", events=["one", "two"])
    assert table(ada) == [(1, "*Bo", 15), (2, "bo", 2.5), (2, "*Kim", 2.5)]


def test_an_online_event_counts_as_it_stands_and_follows_a_ruling(winter, ada, bo, cy):
    online = found(ada, club="owls", seats=2)
    for person in (bo, cy):
        entries.join(online, person.player)
    answer(ada.patch(WINTER, events=["one", "cup"], best_of=None))
    before = table(ada)
    stages.start_next(online)
    match = play_out(tables(online)[0].pk)
    earned = {row["player"]: row["points"] for row in ada.get("events/cup/").json()["standings"]}
    assert sum(earned.values()) == 4
    assert table(ada)[:2] == [(1, "bo", 10 + earned["bo"]), (2, "cy", 6 + earned["cy"])]
    ada.post(f"matches/{match}/rulings/", action="void", reason="Talk")
    assert table(ada) == before


def test_points_by_rank_set_on_the_page(winter, ada):
    sent = {"name": "Winter", "events": ["one", "three"], "points": "5, 2.5"}
    assert ada.browser().post(f"/{WINTER}edit/", sent).status_code == 302
    assert table(ada)[:4] == [(1, "cy", 7.5), (2, "bo", 5), (3, "*Sam Lee", 2.5), (4, "*bo", 0)]
    page = ada.browser().post(f"/{WINTER}edit/", sent | {"points": "1, 2"})
    assert list(page.context["form"].errors) == ["points"]


def test_a_claimed_evening_counts_for_the_account(winter, ada, stranger):
    assert (5, "*Kim", 2) in table(stranger)
    claim = Person("kim").post("events/one/claims/", name="Kim").json()
    assert (5, "*Kim", 2) in table(stranger)
    answer(ada.post(f"events/one/claims/{claim['id']}/approve/"))
    assert {(5, "kim", 1), (5, "*Kim", 1)} <= set(table(stranger))


def test_it_follows_a_real_tables_correction_and_rulings(winter, ada, bo):
    def points():
        return {name: points for _rank, name, points in table(ada)}

    answer(ada.patch(WINTER, events=["one"]))
    assert points() == {"bo": 10, "cy": 6, "*Sam Lee": 3, "*Kim": 1}
    seats = ada.get("events/one/rounds/1/tables/").json()["results"][0]["seats"]
    report(ada, "one", [40 + seat["place"] for seat in seats])
    assert (corrected := points()) == {"bo": 1, "cy": 3, "*Sam Lee": 6, "*Kim": 10}
    answer(ada.post(f"{real_table('one')}rulings/", action="void", reason="Talk"))
    assert not any(points().values())
    answer(ada.post(f"{real_table('one')}rulings/", action="restore", reason="No talk"))
    assert points() == corrected
    kim = Entry.objects.get(competition__slug="one", entered_as="Kim")
    adjustments.add(kim.competition, ada.player, kim, -2.5, "Late")
    assert points() == corrected | {"*Kim": 7.5}


def test_the_next_of_a_series_joins_its_circuits_and_the_past_is_listed_newest_first(
    club, ada, later
):
    start = timezone.now() + timedelta(days=1)
    found(ada, club="owls", repeat="weekly", starts_at=start)
    ada.post("clubs/owls/circuits/", slug="winter", name="Winter", events=["cup"])
    later(timedelta(days=1))
    series.sweep()
    first, second = ada.get(WINTER).json()["events"]
    ada.patch(WINTER, events=[first])
    later(timedelta(days=7))
    series.sweep()
    assert ada.get(WINTER).json()["events"] == ["cup"]

    def listed():
        page = ada.browser().get("/clubs/owls/").context["page"]
        return [event.slug for event in page]

    coming = listed()
    assert coming[:2] == [first, second]
    club.competitions.update(status="finished")
    assert listed() == coming[::-1]


def test_a_cancelled_event_counts_for_nothing(winter, club, stranger):
    club.competitions.exclude(slug="one").update(status="cancelled")
    assert [row[2] for row in table(stranger)] == [10, 6, 3, 1]


def test_a_change_works_out_one_event_and_a_reading_none(winter, ada):
    def queries():
        with CaptureQueriesContext(connection) as made:
            table(ada)
        return len(made)

    many, worked_out = queries(), circuit_standings._took_part.cache_info().misses
    Entry.objects.filter(entered_as="bo").update(entered_as="Bob")
    assert (4, "*Bob", 3) in table(ada)
    assert circuit_standings._took_part.cache_info().misses == worked_out + 1
    ada.patch(WINTER, events=["one"])
    assert queries() == many


@pytest.mark.parametrize(
    "bad",
    [
        {"events": ["others"]},
        {"events": ["ladder"]},
        {"events": [1]},
        {"events": None},
        {"best_of": 0},
        {"points": []},
        {"points": [1, 2]},
        {"points": [1e30]},
        {"slug": "A b"},
    ],
)
def test_bad_input_names_its_field_and_stores_nothing(club, ada, bad):
    found(ada, slug="others")
    found(ada, "league", slug="ladder", club="owls")
    response = ada.post("clubs/owls/circuits/", {"slug": "winter", "name": "Winter"} | bad)
    assert refusal(response) == (400, "invalid")
    assert response.json()["detail"].startswith(*bad)
    assert not club.circuits.exists()


def test_a_slug_is_unique_within_its_club(club, ada):
    ada.post("clubs/", slug="larks", name="Larks")
    sent = [
        ada.post(f"clubs/{slug}/circuits/", slug="winter", name="Winter").status_code
        for slug in ("owls", "larks", "owls")
    ]
    assert sent == [201, 201, 409]
    assert [c["slug"] for c in answer(ada.get("clubs/owls/circuits/"))["results"]] == ["winter"]
