"""Pairings that are not seated yet, and an organiser's edits to them.

Edits hold for as long as the entrants and the results stay as they were.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from django.db.models import Count, Max
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from leaderboards.competitions.models import Competition, Draft, Entry, Fixture


@dataclass(frozen=True)
class Pairing:
    """Entries in the order of their seats."""

    lineup: Sequence[Entry]
    division: int = 0
    deal: int | None = None
    """Tables of a stage that have the same number here share a seed."""
    tier: int = 0
    """That of its division."""
    division_name: str = ""

    @property
    def bye(self) -> bool:
        return len(self.lineup) == 1


def numbers(pairings: Sequence[Pairing]) -> list[int | None]:
    """Each table's number, from 1. A bye has none.

    Whoever has a fixed table brings its number along, and where two meet the lower one holds.
    """
    fixed = [
        min((e.fixed_table for e in p.lineup if e.fixed_table and not p.bye), default=None)
        for p in pairings
    ]
    kept = set(fixed)
    free = (number for number in count(1) if number not in kept)
    return [None if p.bye else n or next(free) for p, n in zip(pairings, fixed, strict=True)]


def edited(competition: Competition, fresh: Sequence[Pairing]) -> Sequence[Pairing] | None:
    draft = Draft.objects.filter(competition=competition).first()
    if not draft or draft.basis != _basis(competition, fresh):
        return None
    entries = {entry.pk: entry for pairing in fresh for entry in pairing.lineup}
    return [
        replace(pairing, lineup=[entries[entry] for entry in lineup])
        for pairing, lineup in zip(fresh, draft.lineups, strict=True)
    ]


def of(competition: Competition, pairings: Sequence[Pairing]) -> dict[str, Any]:
    """The fields of a draft with these pairings."""
    return {"basis": _basis(competition, pairings), "lineups": lineups(pairings)}


def stored(competition: Competition) -> object:
    return Draft.objects.filter(competition=competition).values("basis", "lineups").first()


def stamp(pairings: Sequence[Pairing]) -> str:
    return digest(lineups(pairings))


def changed() -> RequestError:
    words = _("The pairings have changed since you looked. Check them, and start again.")
    return RequestError(409, "pairings_changed", words)


def discard(competition: Competition) -> None:
    Draft.objects.filter(competition=competition).delete()


def lineups(pairings: Sequence[Pairing]) -> list[list[int]]:
    return [[entry.pk for entry in pairing.lineup] for pairing in pairings]


def digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()


def _basis(competition: Competition, pairings: Sequence[Pairing]) -> str:
    """Leaves out who sits where, so that a rating which moves elsewhere undoes no edit."""
    tables = [(len(p.lineup), p.bye, p.division, p.deal, p.tier) for p in pairings]
    entrants = sorted({(e.pk, e.team, e.tier) for p in pairings for e in p.lineup})
    played = Fixture.objects.filter(stage__competition=competition)
    # Every match's result, and every ruling on one, takes a later position in the history.
    history = played.aggregate(Count("id"), Max("match__history_position"))
    others = played.filter(match=None, revision__gt=0).values_list("id", "revision")
    ruled = competition.rulings.exclude(entry=None).values_list("id", flat=True)
    return digest((tables, entrants, history, *others, *ruled))
