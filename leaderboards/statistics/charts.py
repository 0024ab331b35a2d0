"""From statistics to rows of bars, each with its interval. Lengths are percentages of a track."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from leaderboards.statistics.report import GameFigure, Statistic, Statistics


class Bar(NamedTuple):
    name: str
    value: str
    interval: str
    matches: int
    start: str
    length: str
    low: str
    high: str


class Chart(NamedTuple):
    title: str
    note: str
    bars: list[Bar]
    mark: str = ""
    """Where an even share would be."""


def wins(report: Statistics) -> list[Chart]:
    """One for each table size, all to one scale."""
    most = max((seat.high or 0 for seat in report.seats), default=1)
    charts = []
    for size, seats in groupby(report.seats, attrgetter("seat_count")):
        rows = [
            (_("Seat %d") % (s.seat + 1), Statistic(s.win_share, s.low, s.high, s.matches))
            for s in seats
        ]
        played = rows[0][1].matches
        note = ngettext("%s match", "%s matches", played)
        note %= number_format(played, force_grouping=True)
        charts.append(Chart(_seats(size), note, _bars(rows, True, most), _percent(1 / size / most)))
    return charts


def scores(report: Statistics) -> list[Chart]:
    means = [(_seats(each.seat_count), each.score) for each in report.scores if each.score]
    best = [(_seats(s.seat_count), s.winning_score) for s in report.scores if s.winning_score]
    most = max((row.high or row.value for _name, row in means + best), default=0)
    both = ((_("Mean score"), means), (_("Mean winning score"), best))
    return [Chart(title, "", _bars(rows, False, most)) for title, rows in both if rows]


def figure(own: GameFigure) -> Chart:
    rows = [(row.name, row) for row in own.rows]
    return Chart(own.name, own.description, _bars(rows, own.kind == "share"))


def _bars(rows: Sequence[tuple[str, Statistic]], share: bool, most: float = 0) -> list[Bar]:
    """The scale holds zero, every value and the top of every interval."""
    least = min(0, *(row.value for _name, row in rows))
    most = max(most, *(row.high or row.value for _name, row in rows))
    span = most - least or 1

    def at(value: float | None) -> str:
        return "" if value is None else _percent(max(0, value - least) / span)

    def written(value: float) -> str:
        if share:
            return _("%s%%") % number_format(round(100 * value, 1), 1)
        digits = 2 if span < 10 else 1
        return number_format(round(value, digits), digits)

    def interval(low: float | None, high: float | None) -> str:
        if low is None or high is None:
            return ""
        return _("%(low)s to %(high)s") % {"low": written(low), "high": written(high)}

    return [
        Bar(
            name,
            written(row.value),
            interval(row.low, row.high),
            row.matches,
            at(min(0, row.value)),
            _percent(abs(row.value) / span),
            at(row.low),
            at(row.high),
        )
        for name, row in rows
    ]


def _percent(fraction: float) -> str:
    return f"{fraction:.1%}"


def _seats(size: int) -> str:
    return ngettext("%d seat", "%d seats", size) % size
