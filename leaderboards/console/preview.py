"""The next stage before it begins: looking at it, swapping entrants, and starting what was seen."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.lib.errors import invalid
from leaderboards.competitions import drafts, stages, versions
from leaderboards.competitions.access import locked, require_between_stages
from leaderboards.competitions.drafts import Pairing
from leaderboards.competitions.entries import ready
from leaderboards.competitions.models import Competition, Draft, Kind
from leaderboards.leagues import roster_moves


class Preview(NamedTuple):
    pairings: Sequence[Pairing]
    edited: bool
    outdated: bool
    """There were edits, and entrants or results have changed since."""

    @property
    def stamp(self) -> str:
        return drafts.stamp(self.pairings)


def of(competition: Competition) -> Preview:
    require_between_stages(competition)
    fresh = stages.running(competition).propose(competition)
    if edited := drafts.edited(competition, fresh):
        return Preview(edited, True, False)
    return Preview(fresh, False, Draft.objects.filter(competition=competition).exists())


def moves(competition: Competition, pairings: Sequence[Pairing]) -> list[roster_moves.Move]:
    """Who begins in another division than their roster's, but for those swapped by hand since."""
    if competition.kind != Kind.LEAGUE:
        return []
    tiers = {entry: pairing.tier for pairing in pairings for entry in pairing.lineup}
    standing = (
        move._replace(sides=[side for side in move.sides if tiers.get(side[0]) == move.tier])
        for move in roster_moves.moves(competition, ready(competition))
    )
    return [move for move in standing if move.sides]


def swap(competition: Competition, one: int, other: int) -> None:
    """It pairs outside the lock, and keeps the edit only if no result or edit came meanwhile."""
    before = versions.of(competition).results, drafts.stored(competition)
    fields = drafts.of(competition, swapped(of(competition).pairings, one, other))
    with locked(competition) as competition:
        require_between_stages(competition)
        if before != (versions.of(competition).results, drafts.stored(competition)):
            raise drafts.changed()
        Draft.objects.update_or_create(competition=competition, defaults=fields)


def swapped(pairings: Sequence[Pairing], one: int, other: int) -> list[Pairing]:
    """Two entries change places at all their tables, so a season stays balanced.

    Those of different teams take their teams along.
    """
    entries = {entry.pk: entry for pairing in pairings for entry in pairing.lineup}
    if one == other or not {one, other} <= entries.keys():
        raise invalid(_("Choose two different players from these pairings."))
    sides = [[entries[one]], [entries[other]]]
    if entries[one].team != entries[other].team:
        sides = [[e for e in entries.values() if e.team == entries[pk].team] for pk in (one, other)]
    trade = dict(zip(sides[0] + sides[1], sides[1] + sides[0], strict=True))
    return [replace(p, lineup=[trade.get(entry, entry) for entry in p.lineup]) for p in pairings]


def start(competition: Competition, stamp: str) -> None:
    stages.start_next(competition, stamp=stamp)
