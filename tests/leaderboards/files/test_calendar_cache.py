from datetime import timedelta

import pytest
from django.core.cache import caches
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player
from games.play import writer
from leaderboards.competitions import stages
from leaderboards.competitions.models import Competition
from leaderboards.files import calendar
from tests.support.cast import play_out
from tests.support.organising import found, names, tables

FEED, HOUR = "/events/cup/fixtures.ics", timedelta(hours=1)


@pytest.fixture
def cup(ada):
    stages.start_next(cup := found(ada, entrants=6, stage_minutes=60))
    return cup


def test_a_calendar_is_written_once_for_each_change(cup, client, monkeypatch):
    written, write = [], calendar.write
    monkeypatch.setattr(calendar, "write", lambda *given: written.append(1) or write(*given))
    first = client.get(FEED)
    play_out(tables(cup)[0].id)
    assert client.get(FEED).content == first.content
    assert client.get(FEED, headers={"If-None-Match": first["ETag"]}).status_code == 304
    assert len(written) == 1
    cup.stages.update(deadline=F("deadline") + HOUR)
    assert client.get(FEED).content == client.get(FEED).content != first.content
    assert len(written) == 2


def test_a_poll_takes_the_same_few_queries_at_any_size(ada, client):
    league, counts = found(ada, "league", entrants=14), []
    stages.start_next(league)
    everything = league.get_absolute_url() + "fixtures.ics"
    for path in (everything, f"{everything}?player={league.entries.last().name}"):
        known = {"If-None-Match": client.get(path)["ETag"]}
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path, headers=known).status_code == 304
        assert all(query["sql"].startswith("SELECT") for query in queries)
        counts.append(len(queries))
    assert max(counts) <= 7 < len(tables(league))


CHANGES = {
    "name": lambda cup, bo: Competition.objects.update(name="Vase"),
    "start": lambda cup, bo: Competition.objects.update(starts_at=F("starts_at") + HOUR),
    "pause": lambda cup, bo: Competition.objects.update(paused_at=timezone.now()),
    "deadline": lambda cup, bo: cup.stages.update(deadline=F("deadline") + HOUR),
    "void": lambda cup, bo: writer.correct(tables(cup)[0].pk, voided=True, places=None),
    "substitute": lambda cup, bo: tables(cup)[0].seats.filter(number=0).update(player=bo.player),
    "player's name": lambda cup, bo: Player.named(names(tables(cup)[0])[0]).update(username="Zed"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_shows_at_the_next_poll(cup, bo, client, change):
    known = {"If-None-Match": client.get(FEED)["ETag"]}
    CHANGES[change](cup, bo)
    changed = client.get(FEED, headers=known)
    assert (changed.status_code, changed["Cache-Control"]) == (200, "no-cache")
    caches["calendars"].clear()
    assert client.get(FEED).content == changed.content


def test_a_change_that_only_another_feed_saw_still_raises_the_sequence(cup, client):
    first = client.get(FEED).content
    for shift in (HOUR, -HOUR):
        cup.stages.update(deadline=F("deadline") + shift)
        client.get(FEED, {"player": names(tables(cup)[0])[0]})
    assert client.get(FEED).content.count(b"SEQUENCE:0") == first.count(b"SEQUENCE:0") - 1


def test_each_address_of_the_site_gets_its_own_links(cup, client):
    client.get(FEED)
    assert "testserver" not in client.get(FEED, headers={"Host": "localhost"}).text
