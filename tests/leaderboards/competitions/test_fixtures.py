"""A fixture's rows follow its match, and are all that a competition is read from."""

import csv
import io
from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from icalendar import Calendar

from accounts.models import Player
from accounts.privacy import deletion
from games.models import Match
from games.play import writer
from leaderboards.competitions import fixtures, stages
from leaderboards.competitions.fixtures import SeatResult
from leaderboards.console import preview
from leaderboards.models import Entry, Fixture, FixtureSeat, Ruling
from tests.support.cast import Person, play_out
from tests.support.organising import Console, found, tables
from tests.support.rulings import command, ruled

NAMES = ["Ann <Lee>", "Bea", "Cal", "Dov", "Eve", "Fay", "Gus", "Hal"]


def held(match):
    fixture = Fixture.objects.get(match=match)
    return fixture.status, list(fixture.seats.values_list("score", "place", "forfeit"))


def played(match):
    seats = Match.objects.get(pk=match).seats.all()
    return [(seat.score, seat.place, bool(seat.forfeit)) for seat in seats]


BLANK = [(None, None, False)] * 3


def test_a_fixture_follows_its_result_and_every_ruling(ada):
    stages.start_next(cup := found(ada, entrants=3))
    match = tables(cup)[0]
    writer.resign(match.id, match.load_seats()[1].player)
    assert held(match.id) == ("playing", BLANK)
    earned = played(play_out(match.id))
    assert (held(match.id), earned[1][1:]) == (("counted", earned), (3, True))
    ruled(ada, match.id, "set-places", places=[2, 1, 2])
    assert [place for _, place, _ in held(match.id)[1]] == [2, 1, 2]
    void = ruled(ada, match.id, "void")
    assert held(match.id)[0] == "voided"
    ruled(ada, match.id, "undo", ruling=void)
    ruled(ada, match.id, "restore")
    assert held(match.id) == ("counted", earned)
    assert Fixture.objects.get().rulings.count() == 4
    assert "All agree" in command("verify_matches")


def test_a_match_to_which_nobody_came_aborts_its_fixture(ada):
    stages.start_next(cup := found(ada, entrants=3))
    match = tables(cup)[0]
    match.seats.update(time_left=0, running_since=0)
    Match.objects.update(deadline=0)
    writer.time_out(match.id)
    assert held(match.id) == ("aborted", BLANK)


def test_a_result_that_its_fixture_cannot_store_is_not_stored_at_all(ada):
    stages.start_next(cup := found(ada, entrants=3))
    match = play_out(tables(cup)[0].id, score=False)
    FixtureSeat.objects.filter(seat=2).delete()
    with pytest.raises(ValueError, match="zip"):
        writer.finish(match)
    assert (Match.objects.get().status, played(match)) == ("scoring", BLANK)


@pytest.mark.parametrize(
    ("model", "wrong"), [(FixtureSeat, {"score": 999}), (Fixture, {"status": "voided"})]
)
def test_verify_matches_finds_a_fixture_that_differs(ada, model, wrong):
    stages.start_next(cup := found(ada, entrants=3))
    play_out(tables(cup)[0].id)
    model.objects.update(**wrong)
    with pytest.raises(CommandError, match="1 of 1"):
        command("verify_matches")


def stored_rows():
    return list(Fixture.objects.values()), list(FixtureSeat.objects.values())


def test_nothing_of_a_sealed_match_is_stored_until_it_is_unsealed(ada):
    stage = stages.start_next(cup := found(ada, entrants=6, format="same-deal"))
    (first, second), before = tables(cup), stored_rows()
    ruled(ada, play_out(first.id), "set-places", places=[1, 1, 1])
    ruled(ada, second.id, "void")
    play_out(second.id)
    assert stored_rows() == before
    writer.unseal(stage.deals.get().pk)
    assert held(first.id) == ("counted", played(first.id))
    assert (held(second.id)[0], Fixture.objects.first().places_ruled) == ("voided", True)


def test_the_end_of_a_round_fills_in_what_a_voided_match_keeps_sealed(ada):
    stages.start_next(cup := found(ada, entrants=6, format="same-deal"))
    first, second = tables(cup)
    ruled(ada, second.id, "void")
    play_out(first.id)
    stages.end_if_played(cup)
    assert Match.objects.filter(sealed=True).count() == 2
    assert (held(first.id), held(second.id)) == (("counted", played(first.id)), ("voided", BLANK))
    assert "All agree" in command("verify_matches")


def test_a_league_of_teams_shows_nothing_of_how_a_sealed_table_stands(ada, stranger):
    stages.start_next(league := found(ada, "league", entrants=6, game="link-city"))
    before = stranger.browser().get("/leagues/cup/").text
    play_out(tables(league)[0].id)
    ruled(ada, tables(league)[2].id, "void")
    assert stranger.browser().get("/leagues/cup/").text == before


def at_real_tables(founder, kind, count, **terms):
    competition = found(founder, kind, **terms)
    for number in range(count):
        competition.entries.create(
            entered_as=NAMES[number] if number < len(NAMES) else f"Zed {number}",
            state="entered",
            team=f"Team {number // competition.seats}" if competition.in_teams else "",
            joined_at=timezone.now(),
        )
    return competition


def play_stage(competition):
    """The earlier in the alphabet scores more. Gives the names at each table."""
    stage = stages.start_next(competition)
    stages.end_if_played(competition)
    assert competition.stages.last().finished_at is None
    seated = []
    for fixture in stage.fixtures.all():
        names = [seat.entry.name for seat in fixture.seats.all()]
        seated.append(sorted(names))
        if fixture.status != "bye":
            scores = [200 - ord((min(names) if competition.in_teams else n)[0]) for n in names]
            results = [SeatResult(s, 1 + sum(other > s for other in scores)) for s in scores]
            fixtures.record(fixture, "counted", results)
    stages.end_if_played(competition)
    return seated


def download(person, competition):
    text = person.browser().get(f"{competition.get_absolute_url()}standings.csv").content
    return list(csv.DictReader(io.StringIO(text.decode("utf-8-sig"))))


def test_a_swiss_event_is_run_with_no_match_and_no_account(ada, stranger):
    cup = at_real_tables(ada, "event", 5, seats=2, points=[3, 0])
    assert play_stage(cup) == [[NAMES[0], "Dov"], ["Bea", "Cal"], ["Eve"]]
    assert play_stage(cup) == [[NAMES[0], "Bea"], ["Cal", "Eve"], ["Dov"]]
    event = stranger.get("events/cup/").json()
    rows = [(row["name"], row["player"], row["points"]) for row in event["standings"]]
    expected = [(NAMES[0], 6), ("Bea", 3), ("Cal", 3), ("Eve", 1.5), ("Dov", 1.5)]
    assert rows == [(name, None, points) for name, points in expected]
    assert (event["status"], event["winners"]) == ("finished", NAMES[:1])
    assert [(r["matches"], r["byes"]) for r in event["rounds"]] == [([], ["Eve"]), ([], ["Dov"])]
    assert [(row["name"], float(row["points"])) for row in download(stranger, cup)] == expected
    feed = Calendar.from_ical(stranger.browser().get("/events/cup/fixtures.ics").content)
    assert len({event["uid"] for event in feed.events}) == 4
    assert "Cup, round 1: Cal, Bea" in [event["summary"] for event in feed.events]
    page = stranger.browser().get("/events/cup/rounds/1/").text
    assert (page.count(">Bye<"), page.count('class="score"'), "Table 2" in page) == (1, 4, True)
    assert not Match.objects.exists()


def test_a_league_promotes_by_fixtures_that_have_no_match(ada, stranger):
    league = at_real_tables(ada, "league", 8, points=[1, 0, 0])
    play_stage(league)
    rows = [(row["division"], row["name"], row["points"]) for row in download(stranger, league)]
    assert rows[:3] == [("1", NAMES[0], "3.0"), ("1", "Bea", "1.0"), ("1", "Cal", "0.0")]
    cal, records = stranger.browser().get("/leagues/cup/").context["cross_table"][2]
    assert (cal.name, records[3].ahead, records[3].level) == ("Cal", 2, 0)  # Though neither scored.
    stages.start_next(league)
    top = {row["name"] for row in download(stranger, league) if row["division"] == "1"}
    assert top == {*NAMES[:2], "Eve", "Fay"}


EVERY_SORT = pytest.mark.parametrize(
    ("kind", "terms"),
    [
        ("league", {}),
        ("league", {"game": "link-city"}),
        ("event", {}),
        ("event", {"format": "round-robin"}),
        ("event", {"format": "knockout"}),
        ("event", {"format": "same-deal"}),
        ("event", {"format": "same-deal", "game": "link-city"}),
    ],
)


def addresses(competition):
    root = competition.get_absolute_url()
    pages = ["", "standings.csv", "fixtures.ics", "console/", "console/entrants/"]
    pages += ["rounds/1/"] * (competition.kind == "event")
    pages += ["bracket/"] * (competition.format == "knockout")
    api = f"/api/v1{root}" + "seasons/1/" * (competition.kind == "league")
    return [*(root + page for page in pages), api]


@EVERY_SORT
def test_every_page_names_those_with_no_account_in_as_many_queries_at_any_size(ada, kind, terms):
    def queries(slug, count):
        competition, browser = at_real_tables(ada, kind, count, slug=slug, **terms), ada.browser()
        assert "Bea" in browser.get(competition.get_absolute_url()).text
        assert "Bea" in Console(ada, competition).get("pairings/").text
        play_stage(competition)
        counts = []
        for address in addresses(competition):
            with CaptureQueriesContext(connection) as made:
                page = browser.get(address)
            assert (page.status_code, "Bea" in page.text) == (200, True), address
            assert "<Lee>" not in page.text or "html" not in page["Content-Type"]
            counts.append(len(made))
        (best,) = (row for row in download(ada, competition) if row["name"] == NAMES[0])
        assert best["wins"] == best["played"] != "0"
        return counts

    assert queries("small", 6) == queries("large", 12)


@EVERY_SORT
def test_a_visitor_is_taken_for_nobody_who_has_no_account(ada, stranger, kind, terms):
    play_stage(competition := at_real_tables(ada, kind, 6, **terms))
    page = stranger.browser().get(competition.get_absolute_url()).text
    assert ('"own' in page, ' own"' in page, "Bea" in page) == (False, False, True)


def test_accounts_and_names_share_an_event(ada, bo):
    cup = at_real_tables(ada, "event", 2, cap=3, starts_at=timezone.now() + timedelta(minutes=5))
    assert bo.post("events/cup/join/").json()["state"] == "entered"
    Console(ada, cup).press("announcements/", "announce", text="Welcome")
    play_stage(cup)
    rows = bo.get("events/cup/").json()["standings"]
    assert [(row["name"], row["player"]) for row in rows][1:] == [("Bea", None), ("bo", "bo")]
    assert sorted(bo.player.notices.values_list("kind", flat=True)) == ["announcement", "stage"]
    assert "Bea" in bo.browser().get("/events/cup/fixtures.ics?player=bo").text
    assert "Bea" in Console(ada, cup).get(name="bEA").text


def test_a_corrected_result_with_no_match_outdates_edits_and_open_pages(ada):
    play_stage(cup := at_real_tables(ada, "event", 6))
    preview.swap(cup, *cup.entries.values_list("pk", flat=True)[:2])
    seen = {"X-Seen": ada.browser().get("/events/cup/").context["version"]}
    assert ada.browser().get("/events/cup/", headers=seen).status_code == 204
    fixtures.record(Fixture.objects.first(), "counted", [SeatResult(5, 1)] * 3)
    assert ada.browser().get("/events/cup/", headers=seen).status_code == 200
    assert preview.of(cup).outdated


def test_the_record_lists_rulings_on_a_fixture_and_on_an_entry(ada, stranger):
    play_stage(cup := at_real_tables(ada, "event", 3))
    made = {"competition": cup, "by": ada.player, "by_staff": False, "reason": "Miscounted."}
    fixture = Fixture.objects.get()
    Ruling.objects.create(fixture=fixture, action="set-places", places=[3, 1, 2], **made)
    Ruling.objects.create(entry=cup.entries.last(), action="restore", **made)
    _, on_fixture = stranger.get("events/cup/rulings/").json()["results"]
    assert on_fixture["match"] is None
    assert on_fixture["summary"] == "The places were set: 1. Bea, 2. Cal, 3. Ann <Lee>."
    assert stranger.browser().get("/events/cup/rulings/").text.count("Cal") == 3
    with pytest.raises(IntegrityError), transaction.atomic():
        Ruling.objects.create(action="void", **made)


def test_an_entry_has_an_account_or_a_name_and_never_both(ada):
    cup = found(ada)
    for wrong in ({}, {"player": ada.player, "entered_as": "ada"}):
        with pytest.raises(IntegrityError), transaction.atomic():
            cup.entries.create(state="entered", joined_at=timezone.now(), **wrong)


def test_an_entry_keeps_no_name_of_a_deleted_account(ada, stranger):
    cup = at_real_tables(ada, "event", 2)
    Person("zenobia").post("events/cup/join/")
    play_stage(cup)
    deletion.delete(player := Player.objects.get(username="zenobia"))
    assert stranger.get("events/cup/").json()["standings"][2]["name"] == player.former_name
    assert "zenobia" not in repr([list(Entry.objects.values()), stored_rows()])
    assert [a for a in addresses(cup) if "zenobia" in ada.browser().get(a).text] == []
