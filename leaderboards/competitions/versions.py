"""Telling in one query whether a competition has changed, and caching what rests on that.

A version is read from the rows themselves, so it holds across processes and no writer has a cache
to clear. It reads nothing of a sealed match. The SQL is written out since every open page asks.
"""

import threading
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar, cast

from django.db import connection

from leaderboards.competitions.models import Competition

T = TypeVar("T")

_ENTRIES = """
    SELECT count(*) || ' ' || coalesce(sum(entry.revision), 0) || ' ' || count(player.deleted_at)
        || ' ' || coalesce(sum(CASE WHEN NOT player.is_active THEN player.id END), 0)
        || ' ' || count(CASE WHEN player.is_bot THEN 1 END)
    FROM leaderboards_entry entry LEFT JOIN accounts_player player ON player.id = entry.player_id
    WHERE entry.competition_id = c.id
"""
_RESULTS = """
    SELECT count(DISTINCT stage.id) || ' ' || count(DISTINCT stage.finished_at)
        || ' ' || count(fixture.id) || ' ' || coalesce(sum(fixture.revision), 0)
    FROM leaderboards_stage stage
    LEFT JOIN leaderboards_fixture fixture ON fixture.stage_id = stage.id
    WHERE stage.competition_id = c.id
"""
_MATCHES = """
    SELECT count(*) || ' ' || coalesce(max(history_position), 0)
        || ' ' || count(CASE WHEN status IN ('finished', 'aborted') THEN 1 END)
    FROM games_match WHERE event = c.slug AND NOT sealed
"""
_SUBSTITUTES = """
    SELECT count(*) FROM games_formerseat former
    JOIN games_match played ON played.id = former.match_id WHERE played.event = c.slug
"""
_DEADLINE = """
    SELECT coalesce(CAST(max(deadline) AS text), '') FROM leaderboards_stage
    WHERE competition_id = c.id AND finished_at IS NULL
"""
_SEEDING = """
    SELECT coalesce(sum(rating.shown), 0) FROM leaderboards_entry entry
    JOIN leaderboards_rating rating ON rating.player_id = entry.player_id AND rating.game = c.game
    WHERE entry.competition_id = c.id AND c.status = 'open'
"""
_ANNOUNCEMENTS = "SELECT count(*) FROM leaderboards_announcement WHERE competition_id = c.id"


class Version(NamedTuple):
    """All that pairings and standings rest on, but for ratings before a first round."""

    terms: list[Any]
    entries: str
    results: str


def of(competition: Competition) -> Version:
    """The terms are those of this copy, and the rest is as stored now."""
    return of_each([competition])[0]


def of_each(competitions: Sequence[Competition]) -> list[Version]:
    if not (ids := [competition.pk for competition in competitions]):
        return []
    with connection.cursor() as cursor:
        cursor.execute(
            f"""SELECT c.id, ({_ENTRIES}), ({_RESULTS}) FROM leaderboards_competition c
            WHERE c.id IN ({", ".join(["%s"] * len(ids))})""",
            ids,
        )
        stored = {pk: rest for pk, *rest in cursor.fetchall()}
    return [Version(terms(each), *stored[each.pk]) for each in competitions]


def of_event_pages(slug: str) -> tuple[Competition, object] | None:
    """The event, with a value that changes whenever its pages would."""
    found = Competition.objects.raw(
        f"""SELECT c.*, ({_ENTRIES}) || '/' || ({_RESULTS}) || '/' || ({_MATCHES})
            || '/' || ({_SUBSTITUTES}) || '/' || ({_DEADLINE})
            || '/' || ({_ANNOUNCEMENTS}) || '/' || ({_SEEDING}) AS version,
            (SELECT count(*) FROM leaderboards_entry WHERE competition_id = c.id) AS entry_count
        FROM leaderboards_competition c WHERE c.kind = 'event' AND c.slug = %s""",
        [slug],
    )
    return next(((event, (terms(event), vars(event)["version"])) for event in found), None)


def cached(name: Hashable, version: object, compute: Callable[[], T]) -> T:
    """This process's value for that version. Readers who come together wait for one to compute it.

    Read the version first, and in no transaction that changes it, since that may be rolled back.
    Every reader gets the same object, and must not change it.
    """
    slot = _slot(name)
    with slot.lock:
        if slot.version != version:
            slot.value, slot.version = compute(), version
        return cast("T", slot.value)


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    version: object = None
    value: object = None


@lru_cache(maxsize=32)
def _slot(_name: Hashable) -> _Slot:
    return _Slot()


def terms(competition: Competition) -> list[Any]:
    return [getattr(competition, each.attname) for each in competition._meta.concrete_fields]
