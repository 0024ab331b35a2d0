"""Where a player stands in each of their competitions, in the same few queries however many."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.core.cache import caches
from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When
from django.utils import timezone

from accounts.models import Player
from games.boards.board import Board
from games.boards.registry import BOARDS
from leaderboards.competitions import versions
from leaderboards.competitions.models import Competition, Entry, Kind, Stage
from leaderboards.events.progress import CachedProgress
from leaderboards.leagues import divisions
from leaderboards.leagues.overview import overview

SHOWN_AFTER_END = timedelta(days=7)


class Place(NamedTuple):
    rank: int
    out_of: int
    points: float
    begun: bool
    """Whether any result counts in its table. Until then the ranks say nothing."""
    division: str = ""
    climb: int = 0
    """The tiers that it would gain if the next season were drawn now, or below 0 lose."""


@dataclass(frozen=True)
class Position:
    entry: Entry
    stage: Stage | None
    """The latest."""
    place: Place | None
    """None before the first stage, and in a season that began without them."""

    @property
    def competition(self) -> Competition:
        return self.entry.competition

    @property
    def board(self) -> Board:
        return BOARDS[self.competition.game]

    @property
    def missing(self) -> int | None:
        """The stage that is being played or comes next, if they have said that they miss it."""
        last = self.stage.number if self.stage else 0
        soon = {last + 1} if not self.stage or self.stage.finished_at else {last, last + 1}
        return min(soon & {each.number for each in self.entry.absences.all()}, default=None)

    @property
    def deadline(self) -> datetime | None:
        return self.stage.running_deadline if self.stage else None


def entries_of(player: Player) -> QuerySet[Entry]:
    """Those being played come first, then those to come, and last any that has just finished."""
    status, recent = Competition.Status, timezone.now() - SHOWN_AFTER_END
    ended = Stage.objects.filter(competition=OuterRef("competition"), finished_at__gte=recent)
    listed = Q(competition__status__in=(status.PLAYING, status.OPEN))
    listed |= Q(Exists(ended), competition__status=status.FINISHED, state=Entry.State.ENTERED)
    order = (status.PLAYING, status.OPEN, status.FINISHED)
    statuses = Case(*(When(competition__status=each, then=n) for n, each in enumerate(order)))
    own = Entry.objects.joined().filter(listed, player=player).select_related("competition")
    return own.order_by(statuses, F("competition__starts_at").asc(nulls_last=True), "-id")


def of(entries: Sequence[Entry]) -> list[Position]:
    competitions = [entry.competition for entry in entries]
    later = Stage.objects.filter(competition=OuterRef("competition"), number__gt=OuterRef("number"))
    stages = Stage.objects.filter(~Exists(later), competition__in=competitions)
    latest, positions = {stage.competition_id: stage for stage in stages}, []
    for entry, version in zip(entries, versions.of_each(competitions), strict=True):
        place = None
        if stage := latest.get(entry.competition_id):
            stage.competition = entry.competition
            place = _places(stage, version).get(entry.pk)
        positions.append(Position(entry, stage, place))
    return positions


def _places(stage: Stage, version: versions.Version) -> dict[int, Place]:
    """By entry. They are small, so many more competitions' are kept than of whole standings."""
    key, league = f"places:{stage.pk}", stage.competition.kind == Kind.LEAGUE
    places: dict[int, Place]
    stored, places = caches["standings"].get(key, (None, {}))
    if stored != version:
        places = _in_league(stage) if league else _in_event(stage.competition)
        caches["standings"].set(key, (version, places))
    return places


def _in_league(season: Stage) -> dict[int, Place]:
    tiers, places = overview(season.competition, season).next_tiers, {}
    for division in divisions.cached(season.competition, season):
        begun = any(side.standing.played for side in division.sides)
        for row, entry in division.rows:
            climb = division.tier - tiers.get(entry.pk, division.tier) if begun else 0
            size, points = len(division.sides), float(row.points)
            places[entry.pk] = Place(row.rank, size, points, begun, division.name, climb)
    return places


def _in_event(event: Competition) -> dict[int, Place]:
    rows = CachedProgress(event).standings
    begun = any(row.played for row in rows)
    size = -(-len(rows) // event.seats) if event.in_teams else len(rows)
    return {row.who: Place(row.rank, max(size, row.rank), float(row.points), begun) for row in rows}
