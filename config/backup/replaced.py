"""What a site that is about to be replaced knows, read as it is, whichever version wrote it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.models import Model, Q, QuerySet, Sum

from accounts.models import Player, Restore
from config.backup import databases
from config.backup.schema import Schema
from games.models import Deal, Match, Seat, Status, Uptime

Row = dict[str, Any]


@contextmanager
def stopped_site() -> Iterator[Database]:
    if databases.on_postgresql():
        with databases.postgresql() as site:
            databases.require_unserved(site)
            yield site
    else:
        databases.require_unserved_file(databases.embedded_file())
        with databases.sqlite(databases.embedded_file()) as site:
            yield site


class Replaced:
    """The default database is the backup, which this is compared with."""

    def __init__(self, site: Database, taken_at: datetime) -> None:
        self._alias = site.alias
        self._models = {m._meta.label: m for m in Schema(site, allow_newer=True).models}
        everyone = self.rows(Player)
        self.last_player = max((row["id"] for row in everyone), default=0)
        joined = set(Player.objects.values_list("pk", "date_joined"))
        self.players = {r["id"]: r for r in everyone if (r["id"], r["date_joined"]) in joined}
        """Those who are in the backup too. An id alone may be somebody else's there."""
        shared, restores = set(Restore.objects.values_list("at", flat=True)), self.rows(Restore)
        self.restores = [row for row in restores if row["at"] not in shared]
        self.behind_since = self._behind_since(taken_at, [r["known_until"] for r in restores])
        """If the backup is the newer of the two, as on a standby: when they last agreed."""

    def rows(self, model: type[Model]) -> list[Row]:
        """With only the columns that both versions have."""
        if model._meta.label not in self._models:
            return []
        theirs = self._table(model)
        known = {field.attname for field in theirs.model._meta.concrete_fields}
        columns = [field.attname for field in model._meta.concrete_fields if field.attname in known]
        return list(theirs.order_by("pk").values(*columns))

    def rows_by_player(self, model: type[Model], column: str) -> list[Row]:
        return [row for row in self.rows(model) if row[column] in self.players]

    def invitations(self) -> dict[str, str]:
        shut = self._table(Match).filter(Q(private=True) | Q(by_invitation=True))
        return dict(shut.values_list("pk", "invitation")) if self.is_ahead else {}

    @property
    def is_ahead(self) -> bool:
        return bool(self.players) and not self.behind_since

    def untouched_matches(self) -> set[str]:
        """Those that have not ended here, and where nobody has moved and so seen what comes."""
        if not self.is_ahead:
            return set()
        here = _progress(self._table(Seat), match__status__in=(Status.OPEN, Status.PLAYING))
        there = _progress(Seat.objects.all(), match__status__in=(Status.OPEN, Status.PLAYING))
        return {match for match, *_ in here & there}

    def untouched_deals(self) -> set[int]:
        """Those that are still sealed here, and of which nobody has seen more."""
        if not self.is_ahead:
            return set()
        here = _progress(self._table(Seat), match__deal__sealed=True)
        there = _progress(Seat.objects.all(), match__deal__sealed=True)
        seen = {seed for _match, seed, *_ in here ^ there}
        facts = ("pk", "seed", "closes_at")
        sealed = set(self._table(Deal).filter(sealed=True).values_list(*facts))
        sealed &= set(Deal.objects.filter(sealed=True).values_list(*facts))
        return {deal for deal, seed, _closes_at in sealed if seed not in seen}

    def _table(self, model: type[Model]) -> QuerySet[Any]:
        return self._models[model._meta.label]._base_manager.using(self._alias)

    def _behind_since(self, taken_at: datetime, restored: list[datetime]) -> datetime | None:
        # It was itself restored from something older, or it stopped before the backup's site did.
        gaps = [row["known_until"] for row in self.restores if row["known_until"] < taken_at]
        known = max([_last_up(self._table(Uptime)), *restored])
        if known < _last_up(Uptime.objects.all()):
            gaps.append(known)
        return min(gaps, default=None)


def _last_up(uptime: QuerySet[Any]) -> datetime:
    return datetime.fromtimestamp(uptime.values_list("seen", flat=True).first() or 0, UTC)


def _progress(seats: QuerySet[Any], **which: Any) -> set[tuple[Any, ...]]:
    facts = ("match", "match__seed", "match__status", "match__rated", "match__sealed")
    people = seats.filter(player__isnull=False, **which).order_by()
    return set(people.values_list(*facts, "match__voided").annotate(Sum("turn")))
