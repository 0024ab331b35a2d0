from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from accounts.models import Player
from leaderboards import tasks
from leaderboards.clubs.models import Club
from leaderboards.events import series
from leaderboards.models import Competition
from tests.support.contract import answer
from tests.support.events import found, start
from tests.support.organising import Console
from tests.support.social import inbox_of

TERMS = {"entry": "members", "club": "owls", "bot_accounts": False, "rated": False, "cut": 2}
TERMS |= {"points": [3, 0.5], "rules": "# Prizes", "cap": 8, "clock": {"bank": 77, "increment": 7}}
TERMS |= {"stage_minutes": 50, "time_zone": "Europe/Berlin", "rounds": 2, "check_in": True}
WEEK = timedelta(weeks=1)


@pytest.fixture
def weekly(ada, monkeypatch):
    """On Thursdays at 19:00 in Berlin, from the one before the clocks go forward."""
    monkeypatch.setattr(timezone, "now", lambda: datetime(2027, 3, 24, tzinfo=UTC))
    club = Club.objects.create(slug="owls", name="Owls")
    club.memberships.create(player=ada.player, leader=True)
    return found(ada, repeat="weekly", starts_at="2027-03-25T19:00", **TERMS)


def slugs():
    tasks.sweep()
    return list(Competition.objects.order_by("id").values_list("slug", flat=True))


def test_the_next_keeps_the_hour_and_the_terms_and_is_founded_once(weekly, ada, bo, later):
    ada.post("events/cup/organisers/", player="bo")
    assert slugs() == ["cup"]
    later(timedelta(days=2))
    for _twice in range(2):
        series.found_next(weekly)
    assert slugs() == ["cup", "cup-2027-04-01"]
    first, second = (answer(ada.get(f"events/{slug}/")) for slug in slugs())
    assert second["starts_at"].startswith("2027-04-01T17:00")
    differing = {name for name in first if first[name] != second[name]}
    assert differing == {"slug", "starts_at", "next_event"}
    assert "/events/cup-2027-04-01/" in bo.browser().get("/events/cup/").text


@pytest.mark.parametrize(
    ("repeat", "times"),
    [
        ("weekly", ["2027-10-24 19:00", "2027-10-31 19:00", "2027-11-07 19:00"]),
        ("weekly", ["2027-03-21 02:30", "2027-03-28 03:30", "2027-04-04 02:30"]),
        ("weekly", ["2027-10-24 02:30", "2027-10-31 02:30", "2027-11-07 02:30"]),
        ("fortnightly", ["2027-03-19 00:30", "2027-04-02 00:30", "2027-04-16 00:30"]),
        ("monthly", ["2028-01-31 19:00", "2028-02-29 19:00", "2028-03-31 19:00"]),
        ("monthly", ["2027-01-30 00:30", "2027-02-28 00:30", "2027-03-30 00:30"]),
    ],
)
def test_times_follow_the_wall_clock(repeat, times):
    zone = ZoneInfo("Europe/Berlin")
    first = time = datetime.fromisoformat(times[0]).replace(tzinfo=zone).astimezone(UTC)
    for expected in times[1:]:
        time = series.next_start(first, repeat, zone.key, time)
        assert f"{time.astimezone(zone):%Y-%m-%d %H:%M}" == expected


def test_cancelling_drops_one_date_unless_the_series_is_stopped(weekly, ada):
    ada.post("events/cup/cancel/")
    assert slugs() == ["cup", "cup-2027-04-01"]
    Console(ada, series.following(weekly)).press("cancel/", "cancel", stop="on")
    assert len(slugs()) == 2


def test_stopping_reaches_the_event_that_is_founded_already(ada, later):
    found(ada, 2, repeat="weekly")
    began = start(ada) and timezone.now()
    second = Competition.objects.get(slug=slugs()[1])
    assert abs(second.starts_at - began - WEEK) < timedelta(minutes=1)
    assert answer(ada.patch("events/cup/", repeat=None))["repeat"] is None
    later(2 * WEEK)
    assert len(slugs()) == 2


def test_a_moved_start_moves_the_series_and_missed_dates_are_skipped(weekly, ada, later):
    ada.patch("events/cup/", starts_at="2027-03-26T20:00")
    later(3 * WEEK)
    assert slugs() == ["cup", "cup-2027-04-16"]


def test_a_series_that_nobody_plays_stops(weekly, ada, later):
    for _week in range(7):
        later(WEEK)
        made = slugs()
    assert len(made) == series.MOST_UNPLAYED + 1
    assert sum("no longer repeats" in notice for notice in inbox_of(ada)) == 1


def test_a_series_with_no_organiser_stops(weekly, later):
    Player.objects.update(is_active=False)
    later(WEEK)
    assert slugs() == ["cup"]


def test_a_copy_has_the_terms_by_the_api_and_by_the_form(weekly, ada, bo):
    first = answer(ada.get("events/cup/")) | {"repeat": None, "starts_at": None}
    assert answer(ada.post("events/cup/copy/", cap=9)) == first | {"slug": "cup-2", "cap": 9}
    assert bo.post("events/cup/copy/").status_code == 403
    browser, page = ada.browser(), "/events/new/?copy=cup"
    shown = browser.get(page).context["form"]
    browser.post(page, {f.name: f.value() for f in shown if f.value() is not None})
    assert answer(ada.get("events/cup-3/")) == first | {"slug": "cup-3"}
