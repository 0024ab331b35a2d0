"""Fixtures as an iCalendar feed. It tells who meets and when, and never a result."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Calendar, Event, vDuration

from accounts.models import Player
from games.boards.registry import BOARDS
from games.models import Match, Status
from leaderboards.competitions import schedule
from leaderboards.competitions.models import Competition, Entry, Kind
from leaderboards.events.progress import Progress

MOST_FIXTURES = 2000


def feed(competition: Competition, site: str, player: Player | None = None) -> bytes:
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Plaza//Fixtures//EN")
    calendar.add("x-wr-calname", competition.name)
    calendar.add("refresh-interval", vDuration(timedelta(hours=1)), {"value": "DURATION"})
    for event in (*_next_start(competition, site, player), *_fixtures(competition, site, player)):
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _next_start(competition: Competition, site: str, player: Player | None) -> Iterator[Event]:
    start, number = competition.starts_at, competition.stages.count() + 1
    if not start or competition.over:
        return
    # An event's last deadline is kept as a start, though no round follows it.
    if competition.kind == Kind.EVENT and number > (Progress(competition).length or number):
        return
    if player and competition.entries.filter(player=player, state=Entry.State.WITHDRAWN).exists():
        return
    end = start + _usual_length(competition)
    if minutes := competition.stage_minutes:
        end = schedule.after(start, minutes, competition.time_zone)
    uid, url = f"{competition.kind}-{competition.slug}-{number}", competition.get_absolute_url()
    event = _event(uid, _title(competition, number), start, end, site + url)
    event.add("status", "TENTATIVE" if competition.paused_at else "CONFIRMED")
    yield event


def _fixtures(competition: Competition, site: str, player: Player | None) -> Iterator[Event]:
    matches = Match.objects.filter(fixture__stage__competition=competition).defer("state")
    if player:
        matches = matches.filter(seats__player=player)
    listed = matches.select_related("fixture__stage").prefetch_related("seats__player")
    for match in listed.order_by("-fixture__id")[:MOST_FIXTURES]:
        stage, names = match.fixture.stage, ", ".join(seat.name for seat in match.seats.all())
        end = stage.deadline or stage.started_at + _usual_length(competition)
        title = f"{_title(competition, stage.number)}: {names}"
        event = _event(match.id, title, stage.started_at, end, site + match.get_absolute_url())
        called_off = match.voided or match.status == Status.ABORTED
        event.add("status", "CANCELLED" if called_off else "CONFIRMED")
        yield event


def _event(uid: str, title: str, start: datetime, end: datetime, url: str) -> Event:
    event = Event()
    event.add("uid", f"{uid}@plaza")
    event.add("dtstamp", timezone.now())
    event.add("dtstart", start)
    event.add("dtend", end)
    event.add("summary", title)
    event.add("url", url)
    event.add("description", url)  # Not every calendar shows the URL.
    if end - start >= timedelta(days=1):
        event.add("transp", "TRANSPARENT")  # A season does not make anyone busy for a month.
    return event


def _title(competition: Competition, number: int) -> str:
    league = competition.kind == Kind.LEAGUE
    words = _("%(name)s, season %(n)d") if league else _("%(name)s, round %(n)d")
    return words % {"name": competition, "n": number}


def _usual_length(competition: Competition) -> timedelta:
    if competition.clock.turn_based:
        return timedelta(seconds=competition.bank)
    return timedelta(minutes=BOARDS[competition.game].minutes)
