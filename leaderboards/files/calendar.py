"""Fixtures as an iCalendar feed. It tells who meets and when, and never a result."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from typing import NamedTuple
from uuid import NAMESPACE_URL, uuid5

from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Calendar, Event, Timezone, TimezoneStandard, vDuration

from accounts.lib.csv_export import xml_safe
from accounts.lib.parsing import one_line
from accounts.models import Player
from games.boards.registry import BOARDS
from games.models import Match, Status
from leaderboards.competitions import schedule
from leaderboards.competitions.models import Competition, Entry, Kind
from leaderboards.events.progress import Progress
from leaderboards.files.models import CalendarRevision

MOST_FIXTURES = 2000


class Appointment(NamedTuple):
    uid: str
    stage: int
    start: datetime
    end: datetime
    path: str
    status: str
    names: str = ""


def feed(competition: Competition, site: str, player: Player | None = None) -> bytes:
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Plaza//Fixtures//EN")
    calendar.add("x-wr-calname", _plain(competition.name))
    calendar.add("refresh-interval", vDuration(timedelta(hours=1)), {"value": "DURATION"})
    listed = [*_next_start(competition, player), *_fixtures(competition, player)]
    revisions = _revisions(competition, listed)
    for each in listed:
        calendar.add_component(_event(competition, each, revisions[each.uid], site))
    if not listed:  # RFC 5545 requires a component, and this one shows nothing.
        calendar.add_component(_utc())
    return bytes(calendar.to_ical())


def _next_start(competition: Competition, player: Player | None) -> Iterator[Appointment]:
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
    # The moment of founding differs between sites, and outlasts a new address, key or machine.
    founded = competition.created_at.astimezone(UTC).isoformat(timespec="milliseconds")
    uid = uuid5(NAMESPACE_URL, f"plaza:{competition.pk}:{founded}:{number}")
    status = "TENTATIVE" if competition.paused_at else "CONFIRMED"
    yield Appointment(f"{uid}@plaza", number, start, end, competition.get_absolute_url(), status)


def _fixtures(competition: Competition, player: Player | None) -> Iterator[Appointment]:
    matches = Match.objects.filter(fixture__stage__competition=competition).defer("state")
    if player:
        matches = matches.filter(seats__player=player)
    listed = matches.select_related("fixture__stage").prefetch_related("seats__player")
    for match in listed.order_by("-fixture__id")[:MOST_FIXTURES]:
        stage, names = match.fixture.stage, ", ".join(seat.name for seat in match.seats.all())
        end = stage.deadline or stage.started_at + _usual_length(competition)
        called_off = not match.sealed and (match.voided or match.status == Status.ABORTED)
        status, path = "CANCELLED" if called_off else "CONFIRMED", match.get_absolute_url()
        uid = f"{match.id}@plaza"
        yield Appointment(uid, stage.number, stage.started_at, end, path, status, names)


def _revisions(competition: Competition, listed: list[Appointment]) -> dict[str, CalendarRevision]:
    """Changes are noticed here, so that whatever moves a start need not know of calendars."""
    stored = CalendarRevision.objects.filter(
        competition=competition, uid__in=[a.uid for a in listed]
    )
    revisions, changed, now = {each.uid: each for each in stored}, [], timezone.now()
    # By the clock and not by counting, so that it still rises after an older backup is restored.
    age = int((now - competition.created_at).total_seconds())
    for each in listed:
        digest = sha256(ascii([competition.name, *map(str, each)]).encode()).hexdigest()
        last = revisions.get(each.uid)
        if not last or last.digest != digest:
            revisions[each.uid] = CalendarRevision(
                competition=competition,
                uid=each.uid,
                digest=digest,
                sequence=max(last.sequence + 1, age) if last else 0,
                changed_at=now,
            )
            changed.append(revisions[each.uid])
    CalendarRevision.objects.bulk_create(
        changed,
        update_conflicts=True,
        unique_fields=["competition", "uid"],
        update_fields=["digest", "sequence", "changed_at"],
    )
    return revisions


def _event(
    competition: Competition, each: Appointment, revision: CalendarRevision, site: str
) -> Event:
    title = _title(competition, each.stage)
    event = Event()
    event.add("uid", each.uid)
    event.add("sequence", revision.sequence)
    event.add("dtstamp", revision.changed_at)
    event.add("dtstart", each.start.astimezone(UTC))
    event.add("dtend", each.end.astimezone(UTC))
    event.add("summary", _plain(f"{title}: {each.names}" if each.names else title))
    event.add("status", each.status)
    event.add("url", site + each.path)
    event.add("description", site + each.path)  # Not every calendar shows the URL.
    if each.end - each.start >= timedelta(days=1):
        event.add("transp", "TRANSPARENT")  # A season does not make anyone busy for a month.
    return event


def _utc() -> Timezone:
    zone, always = Timezone(), TimezoneStandard()
    zone.add("tzid", "UTC")
    always.add("dtstart", datetime(1970, 1, 1))  # noqa: DTZ001 (a zone's own times are local)
    always.add("tzoffsetfrom", timedelta())
    always.add("tzoffsetto", timedelta())
    zone.add_component(always)
    return zone


def _plain(text: str) -> str:
    """RFC 5545 forbids control characters, and CalDAV carries events inside XML."""
    return xml_safe(one_line(text))


def _title(competition: Competition, number: int) -> str:
    league = competition.kind == Kind.LEAGUE
    words = _("%(name)s, season %(n)d") if league else _("%(name)s, round %(n)d")
    return words % {"name": competition, "n": number}


def _usual_length(competition: Competition) -> timedelta:
    if competition.clock.turn_based:
        return timedelta(seconds=competition.bank)
    return timedelta(minutes=BOARDS[competition.game].minutes)
