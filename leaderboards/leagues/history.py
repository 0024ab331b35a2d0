"""Across seasons: who won, and where one player has been."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from accounts.models import Player
from leaderboards.competitions.models import Competition, Entry, Placement, Stage
from leaderboards.leagues import divisions
from leaderboards.leagues.divisions import Division, Side
from leaderboards.leagues.path_chart import Chart, Spot, chart
from leaderboards.rulings import adjustments


class Title(NamedTuple):
    season: Stage
    winners: list[Side]


class Step(NamedTuple):
    season: Stage
    division: Division
    side: Side

    @property
    def champion(self) -> bool:
        return (
            bool(self.season.finished_at) and self.division.tier == 1 and self.side.standing.leads
        )


class Career(NamedTuple):
    """One entry's seasons, oldest first."""

    entry: Entry
    spots: list[Spot]

    @property
    def titles(self) -> int:
        return sum(spot.champion for spot in self.spots)

    @property
    def chart(self) -> Chart:
        return chart(self.spots)


def find(league: Competition, name: str) -> Entry:
    """The entry of someone who has joined the league, now or in the past."""
    asked = (Entry.State.INVITED, Entry.State.REQUESTED)
    entries = league.entries.exclude(state__in=asked, placements=None).select_related("player")
    if entry := entries.filter(player__in=Player.named(name)).first():
        return entry
    words = _("Nobody called “%(name)s” has joined %(league)s.")
    raise RequestError(404, "not_found", words % {"name": name[:40], "league": league})


def league_entries(player: Player) -> QuerySet[Entry]:
    """Those with a season, the latest to have been played in first."""
    latest = player.entries.annotate(latest=Max("placements__stage")).filter(latest__isnull=False)
    return latest.select_related("competition").order_by("-latest")


def careers(entries: Sequence[Entry]) -> list[Career]:
    """In the same few queries for any number of leagues. Only top divisions are worked out."""
    league = {entry.pk: entry.competition for entry in entries}
    placed = Placement.objects.filter(entry__in=entries).select_related("stage")
    top = [each for each in placed if each.tier == 1 and each.stage.finished_at]
    read = divisions.read_across(
        {each.stage_id: league[each.entry_id] for each in top}.__getitem__,
        _among((each.stage_id, each.division) for each in top),
        adjustments.in_force(*(league[each.entry_id] for each in top)),
    )
    won = {(d.stage_id, entry.pk) for d in read for row, entry in d.rows if row.leads}
    spots: dict[int, list[Spot]] = defaultdict(list)
    for each in placed:
        champion = (each.stage_id, each.entry_id) in won
        spots[each.entry_id].append(Spot(each.stage.number, each.tier, champion))
    return [Career(entry, sorted(spots[entry.pk])) for entry in entries if spots[entry.pk]]


def top_divisions(league: Competition, seasons: Iterable[Stage]) -> list[Division]:
    top = Placement.objects.filter(stage__in=seasons, tier=1)
    return _read(league, top.values_list("stage_id", "division").distinct())


def titles(league: Competition, seasons: Sequence[Stage]) -> list[Title]:
    """Each season's champions. Nobody wins with no match that counted, or on forfeits."""
    won: dict[int, list[Side]] = {season.pk: [] for season in seasons}
    for division in top_divisions(league, seasons):
        won[division.stage_id] += [side for side in division.sides if side.standing.leads]
    return [Title(season, won[season.pk]) for season in seasons]


def path(league: Competition, entry: Entry, placements: Sequence[Placement]) -> list[Step]:
    """One step for each of these placements of the entry."""
    places = [(placement.stage_id, placement.division) for placement in placements]
    found = {division.stage_id: division for division in _read(league, places)}
    return [
        Step(placement.stage, found[placement.stage_id], side)
        for placement in placements
        for side in found[placement.stage_id].sides
        if entry in side.entries
    ]


def _read(league: Competition, places: Iterable[tuple[int, int]]) -> list[Division]:
    return divisions.read(league, _among(places))


def _among(places: Iterable[tuple[int, int]]) -> Q:
    """Divisions by stage and number, with no more terms for more seasons."""
    stages: dict[int, list[int]] = defaultdict(list)
    for stage, division in places:
        stages[division].append(stage)
    return reduce(or_, (Q(stage__in=own, division=n) for n, own in stages.items()), Q(pk__in=[]))
