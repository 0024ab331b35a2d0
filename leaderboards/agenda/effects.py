"""What one result did to the standings, among the results that had come in by then."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from django.core.cache import caches
from django.db.models import Q

from games.models import Match
from leaderboards.competitions import points
from leaderboards.competitions.models import Fixture, Kind
from leaderboards.competitions.points import Standing
from leaderboards.competitions.sittings import Round, Sitting
from leaderboards.events.progress import CachedProgress
from leaderboards.leagues import divisions

KEPT_FOR = 60
"""Seconds. A table's players all ask at once, and only a ruling can change it later."""

Ranker = Callable[[Round], dict[int, Standing[int]]]
"""From the sittings of one table of standings, in one stage, to each entry's standing."""


class Effect(NamedTuple):
    entry: int
    earned: float
    points: float
    rank: int
    rank_before: int | None
    """None if this was their first result."""

    @property
    def rise(self) -> int:
        return (self.rank_before or self.rank) - self.rank


def of(fixture: Fixture) -> list[Effect]:
    """For a fixture that counted, best first."""
    key = f"effects:{fixture.match_id}:{fixture.revision}"
    effects: list[Effect] | None
    effects = caches["standings"].get_or_set(key, lambda: _effects(fixture), KEPT_FOR)
    return effects or []


def _effects(fixture: Fixture) -> list[Effect]:
    league = fixture.stage.competition.kind == Kind.LEAGUE
    sittings, rank = _division(fixture) if league else _round(fixture)
    own = next(each for each in sittings if each.fixture == fixture.pk)
    # The tables of one deal are compared with each other, and so count together.
    together = (
        [each for each in sittings if each.deal == own.deal] if own.deal is not None else [own]
    )
    ended = Match.objects.filter(fixture__stage=fixture.stage, finish_order__isnull=False)
    order = {pk: number or 0 for pk, number in ended.values_list("fixture", "finish_order")}
    last = max(order.get(each.fixture, 0) for each in together)
    later = [each for each in sittings if order.get(each.fixture, 0) > last]
    before, after = rank(_without(sittings, later + together)), rank(_without(sittings, later))
    effects = [
        Effect(entry, float(now.points - was.points), float(now.points), now.rank, earlier)
        for entry in own.lineup
        for was, now in [(before[entry], after[entry])]
        for earlier in [was.rank if was.played else None]
    ]
    return sorted(effects, key=lambda each: each.rank)


def _without(sittings: Round, unplayed: Sequence[Sitting]) -> Round:
    ids = {each.fixture for each in unplayed}
    return [
        replace(each, status="playing", places=(), scores=(), forfeits=(), ruled=False)
        if each.fixture in ids
        else each
        for each in sittings
    ]


def _division(fixture: Fixture) -> tuple[Round, Ranker]:
    league = fixture.stage.competition
    (division,) = divisions.read(league, Q(stage=fixture.stage, division=fixture.division))
    led = {side.standing.who: side for side in division.sides}
    adjusted = {who: side.standing.adjustment for who, side in led.items()}

    def rank(sittings: Round) -> dict[int, Standing[int]]:
        earned = (each for each in divisions.results(league, sittings) if each.who in led)
        rows = points.standings(led, earned, adjusted)
        return {entry.pk: row for row in rows for entry in led[row.who].entries}

    return division.sittings, rank


def _round(fixture: Fixture) -> tuple[Round, Ranker]:
    progress = CachedProgress(fixture.stage.competition, until=fixture.stage)

    def rank(sittings: Round) -> dict[int, Standing[int]]:
        then = copy(progress)
        then.entries, then.rounds = progress.entries, [*progress.rounds[:-1], sittings]
        del then.results, then.standings
        return {row.who: row for row in then.standings}

    return progress.rounds[-1], rank
