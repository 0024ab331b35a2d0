"""All that a profile shows of each game, in three queries however much has been played."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, reduce
from operator import or_
from typing import Any, NamedTuple

from django.db.models import OuterRef, Q, Subquery
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from accounts.models import Player
from games.boards.board import Board
from games.boards.registry import BOARDS
from leaderboards.profiles import charts
from leaderboards.profiles.models import Totals
from leaderboards.ratings.models import Rating, RatingChange

RECENT = 100
"""How many of a rating's matches its chart looks back over."""


class Step(NamedTuple):
    before: int
    after: int
    at: datetime


@dataclass(frozen=True)
class Trend:
    rating: Rating
    steps: list[Step]

    @cached_property
    def values(self) -> list[int]:
        return [self.steps[0].before, *(step.after for step in self.steps)]

    @property
    def line(self) -> charts.Line:
        return charts.line(self.values)

    @property
    def peak(self) -> int:
        return max(self.values)


@dataclass(frozen=True)
class Panel:
    board: Board
    trends: list[Trend]
    own: Totals | None
    site: Totals | None

    @property
    def places(self) -> list[charts.Column]:
        if not self.own or self.board.categories.titles:
            return []
        taken = {int(place): times for place, times in self.own.places.items() if times}
        return charts.columns(taken, self.board.usual_seats)

    @property
    def titles(self) -> list[charts.Bar]:
        if not (self.own and (names := self.board.categories.titles)):
            return []
        return charts.bars([(name, self.own.places.get(key, 0), 0) for key, name in names.items()])

    @property
    def means(self) -> list[charts.Bar]:
        if not (self.own and self.own.seats and self.site):
            return []
        names = self.board.categories.names.items()
        return charts.bars([(name, self.own.mean(key), self.site.mean(key)) for key, name in names])

    @property
    def worded_means(self) -> list[dict[str, object]]:
        """Worded here, where each phrase is translated once and each figure formatted once."""
        sentence, versus = _("%(name)s: %(own)s, against the site’s %(site)s."), _("vs %(site)s")
        worded = []
        for bar in self.means:
            own, site = floatformat(bar.own, 1), floatformat(bar.site, 1)
            parts = {"name": bar.name, "own": own, "site": site}
            words = {"value": own, "versus": versus % parts, "sentence": sentence % parts}
            worded.append(bar._asdict() | words)
        return worded


def of(player: Player) -> list[Panel]:
    counted = Totals.objects.filter(Q(player=player) | Q(player=None))
    totals = {(row.player_id, row.game): row for row in counted if row.matches}
    trends = _trends(player)
    gone = sorted({*(game for _, game in totals), *(t.rating.game for t in trends)} - {*BOARDS})
    panels = (
        Panel(
            BOARDS[game],
            [trend for trend in trends if trend.rating.game == game],
            totals.get((player.pk, game)),
            totals.get((None, game)),
        )
        for game in (*BOARDS, *gone)
    )
    return [panel for panel in panels if panel.own or panel.trends]


def _trends(player: Player) -> list[Trend]:
    newest = RatingChange.objects.filter(rating=OuterRef("pk")).order_by("-finish_order")
    since = Subquery(newest.values("finish_order")[RECENT - 1 : RECENT])
    ratings: list[Any] = list(player.ratings.annotate(since=since).order_by("-board"))
    if not ratings:
        return []
    recent = reduce(or_, (Q(rating=each, finish_order__gte=each.since or 0) for each in ratings))
    shown = RatingChange.objects.filter(recent, match__voided=False)
    steps: dict[int, list[Step]] = {rating.pk: [] for rating in ratings}
    fields = ("rating", "before", "after", "match__finished_at")
    for rating, *step in shown.order_by("finish_order").values_list(*fields):
        steps[rating].append(Step._make(step))
    return [Trend(rating, steps[rating.pk]) for rating in ratings]
