import re
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player
from games.models import Match
from games.play import writer
from leaderboards.competitions import stages
from leaderboards.competitions.sittings import Sitting
from leaderboards.console import announcements, terms
from leaderboards.events import bracket, knockout
from leaderboards.models import Competition
from tests.support.cast import EVERY_GAME, play_out
from tests.support.events import found, play_all, start

pytestmark = pytest.mark.sqlite_only

FORM = {"name": "Winter Cup", "game": "cities", "format": "swiss", "seats": 3, "clock": "fast"}
FORM |= {"time_zone": "Asia/Tokyo"}


def text(client, path):
    response = client.get(path)
    assert response.status_code == 200
    return response.content.decode()


def test_the_form_reads_the_start_in_the_zone_chosen(ada):
    day = (timezone.now() + timedelta(days=9)).date()
    more = {"starts_at": f"{day}T19:00", "cap": 16, "check_in": "on", "stage_minutes": 60}
    assert ada.browser().post("/events/new/", FORM | more).url == "/events/winter-cup/"
    event = Competition.objects.get()
    assert event.starts_at == datetime(day.year, day.month, day.day, 10, tzinfo=UTC)
    assert (event.cap, event.check_in, event.stage_minutes, event.bank) == (16, True, 60, 180)
    assert "Winter Cup" in text(Client(), "/competitions/")


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"game": "link-city"}, "choose Same deal"),
        ({"seats": 7}, "2 to 4 seats"),
        ({"starts_at": "0001-01-01T00:00"}, "coming year"),
        ({"name": "冬"}, "Give an address"),
    ],
)
def test_the_form_says_what_is_wrong(ada, wrong, words):
    response = ada.browser().post("/events/new/", FORM | wrong)
    assert response.status_code == 400
    assert words in response.content.decode()


def test_a_player_is_one_tap_from_their_table(ada, bo):
    found(ada, 1)
    bo.browser().post("/events/cup/join/")
    (match,) = start(ada)
    assert f'id="own-{match}"' in text(bo.browser(), "/events/cup/")
    assert "Go to your table" not in text(ada.browser(), "/events/cup/")


@pytest.mark.parametrize("change", ["result", "announcement", "name", "substitute"])
def test_a_poll_is_answered_in_full_only_after_a_change(ada, bo, change):
    event = found(ada, 4)
    matches = start(ada)
    seen = {"X-Seen": re.search(r'"X-Seen": "(\w+)"', text(Client(), "/events/cup/"))[1]}
    assert Client().get("/events/cup/", headers=seen).status_code == 204
    {
        "result": lambda: play_out(matches[0]),
        "announcement": lambda: announcements.announce(event, ada.player, "Lunch"),
        "name": lambda: terms.change(event, name="Vase"),
        "substitute": lambda: writer.substitute(matches[0], 0, bo.player, undoing=True),
    }[change]()
    assert Client().get("/events/cup/", headers=seen).status_code == 200


@EVERY_GAME
def test_a_deal_shows_nothing_until_its_last_match_ends_and_then_every_table(ada, stranger, game):
    event = found(ada, 4, game=game, format="same-deal")
    first, second = start(ada)

    def visible():
        pages = [text(Client(), f"/events/cup/{path}") for path in ("", "rounds/1/")]
        return pages, stranger.get("events/cup/").json(), ada.get("events/cup/").json()

    before = visible()
    play_out(first)
    stages.catch_up(event)
    assert visible() == before
    assert ada.browser().get("/events/cup/rounds/1/deal/").status_code == 403

    play_out(second, seed=1)
    stages.catch_up(event)
    assert visible() != before
    response = Client().get("/events/cup/rounds/1/deal/?seat=2")
    scores = [match.seats.get(number=1).score for match in Match.objects.all()]
    assert [attempt.score for attempt in response.context["page"]] == sorted(scores, reverse=True)
    for rows in (response.context["parts"], response.context["choices"]):
        assert {len(values) for _, values in rows} == {2}
    assert any(ours != theirs for _, (ours, theirs) in response.context["choices"])


@pytest.mark.parametrize("path", ["rounds/0/", "rounds/2/", "bracket/", "rounds/1/deal/"])
def test_a_page_that_an_event_lacks_is_not_found(ada, path):
    found(ada, 2)
    start(ada)
    assert Client().get(f"/events/cup/{path}").status_code == 404


def test_the_bracket_marks_who_goes_on(ada):
    found(ada, 4, format="knockout")
    matches = start(ada)
    play_all(matches[:1])
    page = text(Client(), "/events/cup/bracket/")
    winner = Match.objects.get(pk=matches[0]).seats.filter(place=1).first()
    assert re.findall(r">(\w+) ›<", page) == [str(winner)]  # noqa: RUF001
    assert "Final" in page


def test_a_knockout_tells_the_beaten_from_latecomers(ada, bo):
    event = found(ada, 4, format="knockout")
    play_all(start(ada))
    bo.post("events/cup/join/")
    finalists = Match.objects.get(pk=start(ada)[0]).seats.values("player")
    beaten, browser = event.entries.exclude(player__in=finalists).earliest("id").player, Client()
    browser.force_login(beaten)
    assert "You are out of this knockout" in text(browser, "/events/cup/")
    assert "A latecomer" in text(bo.browser(), "/events/cup/")


@pytest.mark.parametrize("seats", range(2, 8))
def test_every_table_of_a_bracket_leads_on_and_none_overlap(seats):
    for size in range(2, bracket.MOST_TABLES * seats + 1):
        first = [Sitting(t, "playing") for t in knockout.pair(range(size), range(size), seats, [])]
        drawn = bracket.draw([first], seats, 99, range(size))
        assert len(drawn.columns[-1][1]) == 1
        assert len(drawn.paths) >= sum(len(boxes) for _, boxes in drawn.columns[:-1])
        for _, boxes in drawn.columns:
            edges = [y for box in sorted(boxes) for y in (box.y, box.y + box.height)]
            assert edges == sorted(edges)
            assert edges[-1] <= drawn.height


@pytest.mark.parametrize("style", ["swiss", "round-robin", "knockout", "same-deal"])
def test_pages_take_no_more_queries_for_more_entrants(ada, style):
    def queries(slug, entrants):
        found(ada, entrants, slug, format=style)
        start(ada, slug)
        reader = Client()
        reader.force_login(Player.objects.get(username="p0"))
        with CaptureQueriesContext(connection) as made:
            for path in ("", "rounds/1/", *["bracket/"] * (style == "knockout")):
                text(reader, f"/events/{slug}/{path}")
            text(reader, f"/api/v1/events/{slug}/")
            text(reader, "/competitions/")
        return len(made)

    assert queries("small", 4) == queries("large", 16)
