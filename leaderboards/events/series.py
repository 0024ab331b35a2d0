"""Events that repeat, and copies of an event.

Each event of a series founds the next, as it starts, falls due or is cancelled.
"""

import re
from collections.abc import Iterator, Set
from datetime import UTC, datetime
from itertools import chain, count
from typing import Any
from zoneinfo import ZoneInfo

from dateutil.rrule import MONTHLY, WEEKLY, rrule
from django.db.models import Q
from django.utils import timezone

from accounts.lib.background import do_each
from accounts.models import HeldName, Player
from accounts.moderation import restrictions
from accounts.notifications import inbox
from leaderboards.clubs import circuits
from leaderboards.competitions import founding
from leaderboards.competitions.access import locked
from leaderboards.competitions.models import Competition, Kind, Repeat
from leaderboards.console import discord

MOST_UNPLAYED = 4
"""A series stops once so many of its events in a row were neither started nor cancelled."""

_TERMS = ["name", "description", "rules", "game", "seats", "format", "venue", "rounds", "cut"]
_TERMS += ["points", "rated", "entry", "bot_accounts", "cap", "check_in"]
_TERMS += ["time_zone", "stage_minutes"]
_OPEN = Competition.Status.OPEN


def next_start(first: datetime, repeat: str, zone: str, after: datetime) -> datetime:
    """The series' first time beyond `after`, on the zone's wall clock.

    A month that lacks the first one's day takes its last. An hour that the clocks skip comes late.
    """
    local = first.astimezone(ZoneInfo(zone))
    if repeat == Repeat.MONTHLY:
        days = range(min(local.day, 28), local.day + 1)
        times = rrule(MONTHLY, local, bymonthday=days, bysetpos=-1)
    else:
        times = rrule(WEEKLY, local, interval=2 if repeat == Repeat.FORTNIGHTLY else 1)
    instants: Iterator[datetime] = (each.astimezone(UTC) for each in times)
    return next(time for time in instants if time > after)


def terms_of(event: Competition) -> dict[str, Any]:
    """What a copy keeps, as arguments of `found_event`. It has no start, and does not repeat."""
    return _terms(event) | {"clock": event.clock, "club": event.club.slug if event.club else None}


def copy(event: Competition, founder: Player, **changes: Any) -> Competition:
    terms: dict[str, Any] = {**terms_of(event), "slug": free_slug(event), **changes}
    return founding.found_event(founder, **terms)


def free_slug(event: Competition, start: datetime | None = None) -> str:
    """Its own, with the day of that start or a number on the end."""
    stem = re.sub(r"-\d{4}-\d\d-\d\d(-\d+)?$", "", event.slug)[:34]
    if start:
        stem += f"-{start.astimezone(ZoneInfo(event.time_zone)):%Y-%m-%d}"
    alike = Competition.objects.filter(kind=Kind.EVENT, slug__startswith=stem)
    taken = set(alike.values_list("slug", flat=True))
    slugs = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(s for s in slugs if s not in taken and not HeldName.covers(f"/events/{s}/"))


def following(event: Competition) -> Competition | None:
    return Competition.objects.filter(previous=event).first()


def replan(event: Competition, changed: Set[str]) -> None:
    """Follows a change of a locked event's terms. The latest event sets the series' times."""
    if "repeat" not in changed and not (
        event.status == _OPEN and changed & {"starts_at", "time_zone"}
    ):
        return
    if later := following(event):
        if "repeat" in changed:
            with locked(later) as later:
                set_repeat(later, event.repeat)
        return
    first = event.stages.values_list("started_at", flat=True).first()
    event.count_series_from(first or event.starts_at)
    event.save(update_fields=["series_start", "repeat_due"])


def set_repeat(event: Competition, repeat: str) -> None:
    """For a locked event and those after it. With "" no more are founded."""
    event.repeat = repeat
    event.save(update_fields=["repeat"])
    replan(event, {"repeat"})


def sweep() -> None:
    waiting = Competition.objects.filter(repeat_due__isnull=False, held_at=None)
    do_each(found_next, waiting.filter(Q(repeat_due__lte=timezone.now()) | ~Q(status=_OPEN)))


def found_next(seen: Competition) -> None:
    """It does nothing if the event's turn has been taken or moved since it was read."""
    with locked(seen) as event:
        if not (event.series_start and event.repeat_due) or event.repeat_due != seen.repeat_due:
            return
        active = dict(event.all_organisers.values_list("pk", "is_active"))
        back = restrictions.back_at(active)
        organisers = [player for player in active if active[player] or player in back]
        if not organisers or _abandoned(event):
            set_repeat(event, "")
            url = event.get_absolute_url()
            inbox.notify(organisers, "series_stopped", url, competition=event.pk)
            return
        after = max(event.repeat_due, timezone.now())
        start = next_start(event.series_start, event.repeat, event.time_zone, after)
        kept = [
            "kind",
            "founder_id",
            "club_id",
            "bank",
            "increment",
            "repeat",
            "series_start",
            "demo",
        ]
        made = Competition.objects.create(
            **_terms(event),
            **{name: getattr(event, name) for name in kept},
            slug=free_slug(event, start),
            starts_at=start,
            repeat_due=start,
            previous=event,
        )
        made.organisers.set(event.organisers.all())
        discord.pass_on(event, made)
        circuits.carry_on(event, made)
        event.repeat_due = None
        event.save(update_fields=["repeat_due"])


def _terms(event: Competition) -> dict[str, Any]:
    return {name: getattr(event, name) for name in _TERMS}


def _abandoned(event: Competition) -> bool:
    """Judged by those before it, since it may be about to start."""
    unplayed = {"previous__" * n + "status": _OPEN for n in range(MOST_UNPLAYED + 1)}
    return Competition.objects.filter(pk=event.pk, **unplayed).exists()
