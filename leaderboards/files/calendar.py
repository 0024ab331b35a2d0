"""Fixtures as an iCalendar feed. It tells who meets and when, and never a result."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from typing import NamedTuple
from uuid import NAMESPACE_URL, uuid5

from django.core.cache import caches
from django.db.models import Q, Sum
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from icalendar import Calendar, Event, Timezone, TimezoneStandard, vDuration

from accounts.lib.csv_export import xml_safe
from accounts.lib.parsing import one_line
from accounts.models import Player
from games.boards.registry import BOARDS
from games.models.match import Seat, bot_name
from leaderboards.competitions import absences, schedule
from leaderboards.competitions.models import (
    CalendarRevision,
    Competition,
    Entry,
    Fixture,
    FixtureSeat,
    Kind,
)
from leaderboards.events.progress import Progress

MOST_FIXTURES = 2000


class Appointment(NamedTuple):
    uid: str
    stage: int
    start: datetime
    end: datetime
    """For a move that is due, the same as its start."""
    path: str
    status: str
    names: str = ""


class Tables(NamedTuple):
    """All that a calendar says of its fixtures, as plain rows, which are quick to read and hash."""

    stages: dict[int, tuple[int, datetime, datetime]]
    """Each one's number, start and end."""
    fixtures: Sequence[tuple[int, int, int | None, str | None, bool]]
    """Each one's id, stage, table and match, and whether it is cancelled."""
    names: dict[int, list[str]]


def feed(competition: Competition, site: str, player: Player | None = None) -> bytes:
    """Kept under a digest of all that it is made from, so no writer need know of the cache."""
    coming, tables = list(_next_start(competition, player)), _tables(competition, player)
    facts = [competition.name, competition.slug, competition.created_at, coming, tables]
    digest = sha256(ascii(facts).encode()).hexdigest()
    # Another feed or server may have seen a change that was then undone, which raises a SEQUENCE.
    stored = CalendarRevision.objects.filter(competition=competition)
    sequences = stored.aggregate(total=Sum("sequence"))["total"] or 0
    key = f"{competition.pk}:{player.pk if player else ''}:{get_language()}:{site}"
    version, content = caches["calendars"].get(key, (None, b""))
    if version != (digest, sequences):
        listed = [*coming, *_fixtures(competition, tables)]
        revisions, raised = _revisions(competition, listed)
        events = [_event(competition, each, revisions[each.uid], site) for each in listed]
        content = write(competition.name, events)
        caches["calendars"].set(key, ((digest, sequences + raised), content))
    return bytes(content)


def own_events(
    competition: Competition, player: Player, site: str, moves: list[Appointment]
) -> list[Event]:
    """The player's part of a competition, with the moves that are due from them."""
    tables = _fixtures(competition, _tables(competition, player))
    listed = [*_next_start(competition, player), *tables, *moves]
    revisions, _raised = _revisions(competition, listed)
    return [_event(competition, each, revisions[each.uid], site) for each in listed]


def write(name: str, events: list[Event]) -> bytes:
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Plaza//Fixtures//EN")
    calendar.add("x-wr-calname", _plain(name))
    calendar.add("refresh-interval", vDuration(timedelta(hours=1)), {"value": "DURATION"})
    for event in events:
        calendar.add_component(event)
    if not events:  # RFC 5545 requires a component, and this one shows nothing.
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
    if player and absences.of(competition).filter(entry__player=player, number=number).exists():
        return
    end = start + _usual_length(competition)
    if minutes := competition.stage_minutes:
        end = schedule.after(start, minutes, competition.time_zone)
    status = "TENTATIVE" if competition.paused_at else "CONFIRMED"
    uid = _uid(competition, number)
    yield Appointment(uid, number, start, end, competition.get_absolute_url(), status)


def _tables(competition: Competition, player: Player | None) -> Tables:
    """A match is in the calendar of whoever has its seat now, who may be a substitute."""
    tables = Fixture.objects.filter(stage__competition=competition, number__isnull=False)
    if player:
        entered = FixtureSeat.objects.filter(entry__player=player, fixture__match=None)
        seated = Q(match__in=player.seats.values("match"))
        tables = tables.filter(seated | Q(pk__in=entered.values("fixture")))
    rows = tables.order_by("-id").values_list("id", "stage", "number", "match", "status")
    fixtures = [
        (pk, stage, number, match, status in ("voided", "aborted"))
        for pk, stage, number, match, status in reversed(list(rows[:MOST_FIXTURES]))
    ]
    names: dict[int, list[str]] = {pk: [] for pk, *_rest in fixtures}
    played = {match: pk for pk, _stage, _number, match, _cancelled in fixtures if match}
    seats = Seat.objects.filter(match__in=played).order_by("match_id", "number")
    for match, number, name in seats.values_list("match", "number", "player__username"):
        names[played[match]].append(name or bot_name(number))
    lineups = FixtureSeat.objects.filter(fixture__in=names.keys() - played.values())
    for pk, name, entered_as in lineups.values_list(
        "fixture", "entry__player__username", "entry__entered_as"
    ):
        names[pk].append(name or entered_as)
    length = _usual_length(competition)
    stages = {
        stage.pk: (stage.number, stage.started_at, stage.deadline or stage.started_at + length)
        for stage in competition.stages.all()
    }
    return Tables(stages, fixtures, names)


def _fixtures(competition: Competition, tables: Tables) -> Iterator[Appointment]:
    for pk, stage_id, number, match, cancelled in tables.fixtures:
        stage, start, end = tables.stages[stage_id]
        if match:
            uid, path = f"{match}@plaza", reverse("match", args=[match])
        else:
            uid, path = _uid(competition, f"{stage}:{number}"), competition.get_absolute_url()
        status = "CANCELLED" if cancelled else "CONFIRMED"
        yield Appointment(uid, stage, start, end, path, status, ", ".join(tables.names[pk]))


def _uid(competition: Competition, part: object) -> str:
    """The moment of founding differs between sites, and outlasts a new address, key or machine."""
    founded = competition.created_at.astimezone(UTC).isoformat(timespec="milliseconds")
    return f"{uuid5(NAMESPACE_URL, f'plaza:{competition.pk}:{founded}:{part}')}@plaza"


def _revisions(
    competition: Competition, listed: list[Appointment]
) -> tuple[dict[str, CalendarRevision], int]:
    """Each one's revision, and by how much their sequences have just risen in all.

    Changes are noticed here, so that whatever moves a start need not know of calendars.
    """
    stored = CalendarRevision.objects.filter(
        competition=competition, uid__in=[a.uid for a in listed]
    )
    revisions, changed, now = {each.uid: each for each in stored}, [], timezone.now()
    before = sum(each.sequence for each in revisions.values())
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
    return revisions, sum(each.sequence for each in revisions.values()) - before


def _event(
    competition: Competition, each: Appointment, revision: CalendarRevision, site: str
) -> Event:
    title = _title(competition, each.stage)
    event = Event()
    event.add("uid", each.uid)
    event.add("sequence", revision.sequence)
    event.add("dtstamp", revision.changed_at)
    event.add("dtstart", each.start.astimezone(UTC))
    if each.end > each.start:
        event.add("dtend", each.end.astimezone(UTC))
    else:
        title = _("Move due in %s") % title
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
