"""Standings are worked out once for each change, and a poll takes one query."""

import pytest
from django.core.cache import caches
from django.test import Client

from accounts.models import Player
from accounts.privacy import deletion
from leaderboards.competitions import entries, points, stages, versions
from leaderboards.events import news
from leaderboards.views import event_frame, events
from tests.support.cast import play_out
from tests.support.organising import found, tables
from tests.support.rulings import ruled


@pytest.mark.parametrize("kind", ["event", "league"])
def test_standings_are_worked_out_once_and_follow_every_change(ada, bo, monkeypatch, kind):
    stages.start_next(cup := found(ada, kind, entrants=6))
    match, rank, runs = tables(cup)[0].id, points.standings, []
    monkeypatch.setattr(points, "standings", lambda *given: runs.append(1) or rank(*given))
    api = f"/api/v1/{kind}s/cup/" + "seasons/1/" * (kind == "league")

    def read():
        return Client().get(api).json(), Client().get(f"/{kind}s/cup/standings.csv").text

    seen = read()
    for change in (
        lambda: play_out(match),
        lambda: ruled(ada, match, "set-places", places=[1, 1, 1]),
        lambda: ruled(ada, match, "void"),
        lambda: entries.leave(cup, Player.objects.get(username="p1")),
        lambda: entries.join(cup, Player.objects.get(username="p1")),
        lambda: deletion.delete(Player.objects.get(username="p2")),
    ):
        change()
        before, seen, count = seen, read(), len(runs)
        assert (read(), len(runs)) == (seen, count)
        versions._slot.cache_clear()
        assert read() == seen != before


def test_a_poll_takes_one_query(ada, django_assert_num_queries):
    stages.start_next(found(ada, entrants=6))
    seen = {"X-Seen": Client().get("/events/cup/").context["version"]}
    with django_assert_num_queries(1):
        assert Client().get("/events/cup/", headers=seen).status_code == 204


def test_a_version_moves_when_one_checks_in_as_another_checks_out(ada):
    cup = found(ada, entrants=2)
    one, other = (cup.entries.filter(player__username=name) for name in ("p0", "p1"))
    one.update(checked_in=True)
    before = versions.of(cup)
    one.update(checked_in=False)
    other.update(checked_in=True)
    assert versions.of(cup) != before


def test_no_version_tells_of_a_sealed_match(ada):
    stages.start_next(cup := found(ada, entrants=9, format="same-deal"))
    before = versions.of(cup), versions.of_event_pages("cup")
    play_out(tables(cup)[0].id)
    ruled(ada, tables(cup)[1].id, "void")
    assert (versions.of(cup), versions.of_event_pages("cup")) == before


def polled(browser, page):
    return browser.get("/events/cup/", headers={"X-Seen": page.context["version"]})


def test_a_result_is_drawn_once_for_every_page_that_it_does_not_concern(
    ada, monkeypatch, django_assert_num_queries
):
    monkeypatch.setattr(news, "CROWD", 6)
    monkeypatch.setattr(news, "SHARED_SECONDS", 3600)
    stages.start_next(cup := found(ada, entrants=6))
    page = Client().get("/events/cup/")
    play_out(tables(cup)[0].id)
    caches["pages"].clear()  # A second passes.
    fresh = Client().get("/events/cup/")
    with django_assert_num_queries(0):
        told = polled(Client(), page)
    assert fresh.context["content"] in told.text
    assert page.context["content"] not in told.text
    assert 'id="top"' not in told.text


def test_a_poll_is_sent_the_top_of_the_page_when_its_reader_is_concerned(ada):
    stages.start_next(cup := found(ada, entrants=6))
    ended, running = tables(cup)
    browsers = [Client(), Client()]
    for browser, match in zip(browsers, (ended, running), strict=True):
        browser.force_login(match.seats.first().player)
    pages = [browser.get("/events/cup/") for browser in browsers]
    play_out(ended.id)
    pages = list(map(polled, browsers, pages))
    assert ['id="top"' in page.text for page in pages] == [True, False]
    assert "Go to your table" not in pages[0].text
    assert all(page.text.count('class="own"') == 2 for page in pages)
    assert 'class="own"' not in Client().get("/events/cup/").text

    cup.announcements.create(by=ada.player, text="Lunch")
    assert "Lunch" in polled(browsers[1], pages[1]).text


def test_a_reader_beyond_the_first_page_is_led_to_their_row(ada, monkeypatch):
    for module in (events, event_frame):
        monkeypatch.setattr(module, "ROWS", 2)
    stages.start_next(cup := found(ada, entrants=6))
    for match in tables(cup):
        play_out(match.id)
    last = Client().get("/api/v1/events/cup/").json()["standings"][-1]
    (browser := Client()).force_login(Player.objects.get(username=last["name"]))
    page = browser.get("/events/cup/").text
    assert f"Your rank: {last['rank']}." in page
    assert 'id="my-row" href="/events/cup/?page=3"' in page
    assert '<tr class="own">' not in page
    assert '<tr class="own">' in browser.get("/events/cup/?page=3").text
