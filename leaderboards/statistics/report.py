"""A game's statistics as the API gives them and the page draws them.

The shapes' docstrings are published with the API.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import Annotated

from django.utils.translation import gettext as _
from msgspec import Struct

from accounts.lib.errors import invalid
from accounts.lib.rate_limits import Limit
from games.boards.board import Board, Figure
from games.schemas import one_of
from leaderboards.ratings.models import Ladder
from leaderboards.statistics import measuring
from leaderboards.statistics.estimates import Estimate, Sums
from leaderboards.statistics.measuring import MATCHES, RESULTS, SCORE, WINNING_SCORE, WINS
from leaderboards.statistics.models import GameStatistics

READS = Limit("statistics", 120, 60, for_address=1200)

Table = Mapping[str, Mapping[str, list[float]]]
"""The sums of one table size, by figure and row."""


class SeatWins(Struct, frozen=True):
    seat_count: int
    seat: int
    """From 0."""
    matches: int
    win_share: float
    """Seats that tie for first place split the win, and a forfeit is never one."""
    low: float | None
    """With `high`, the 95% interval."""
    high: float | None


class Statistic(Struct, frozen=True):
    """A mean or a share."""

    value: float
    low: float | None
    """With `high`, the 95% interval. A mean over fewer than 5 matches has none."""
    high: float | None
    matches: int
    """How many it rests on."""


class TableScores(Struct, frozen=True):
    seat_count: int
    matches: int
    score: Statistic | None
    """The mean of all seats. Null if bots finished every score."""
    winning_score: Statistic | None
    """Also null in a co-operative game."""


class FigureRow(Statistic, frozen=True):
    id: str
    name: str


class GameFigure(Struct, frozen=True):
    """One of the game's own, such as what each card pays."""

    id: str
    name: str
    description: str
    kind: Annotated[str, one_of(["mean", "share"])]
    rows: list[FigureRow]
    """Those that have come up."""


class Statistics(Struct, frozen=True):
    """Over a game's public matches that are not voided."""

    game: str
    board: Annotated[str, one_of(Ladder.values)]
    matches: int
    catching_up: bool
    """Whether some matches are still to be counted."""
    seats: list[SeatWins]
    """Empty in a co-operative game."""
    scores: list[TableScores]
    figures: list[GameFigure]


def read_size(board: Board, asked: object) -> int | None:
    sizes = {str(size): size for size in board.game.seats}
    if asked is not None and str(asked) not in sizes:
        raise invalid(_("seat_count: Choose from %s.") % ", ".join(sizes))
    return sizes.get(str(asked))


def tables(stored: GameStatistics, ladder: str) -> dict[int, Table]:
    """By each table size that has been played, smallest first."""
    sizes = stored.sums.get(ladder, {})
    return {int(size): sizes[size] for size in sorted(sizes, key=int) if sizes[size][RESULTS]}


def of(
    board: Board, stored: GameStatistics, catching_up: bool, ladder: str, seat_count: int | None
) -> Statistics:
    chosen = {n: table for n, table in tables(stored, ladder).items() if seat_count in (None, n)}
    scores = [_scores(size, table) for size, table in chosen.items()]
    figures = (_figure(figure, chosen) for figure in measuring.figures_of(board))
    return Statistics(
        board.slug,
        str(ladder),
        sum(each.matches for each in scores),
        catching_up,
        [wins for size, table in chosen.items() for wins in _wins(size, table)],
        scores,
        [figure for figure in figures if figure.rows],
    )


def _wins(size: int, table: Table) -> list[SeatWins]:
    seats = [Sums._make(table[WINS][seat]) for seat in sorted(table.get(WINS, {}), key=int)]
    return [SeatWins(size, n, own.matches, *_rounded(own.share())) for n, own in enumerate(seats)]


def _scores(size: int, table: Table) -> TableScores:
    rows = {name: Sums._make(sums) for name, sums in table[RESULTS].items()}
    means = {name: Statistic(*_rounded(sums.mean()), sums.matches) for name, sums in rows.items()}
    return TableScores(size, rows[MATCHES].matches, means.get(SCORE), means.get(WINNING_SCORE))


def _figure(figure: Figure, chosen: Mapping[int, Table]) -> GameFigure:
    totals: dict[str, Sums] = defaultdict(Sums)
    for table in chosen.values():
        for name, sums in table.get(figure.id, {}).items():
            totals[name] = totals[name].plus(sums)
    estimate = Sums.share if figure.share else Sums.mean
    rows = [
        FigureRow(*_rounded(estimate(totals[row])), totals[row].matches, row, str(name))
        for row, name in figure.names.items()
        if row in totals
    ]
    if figure.ranked:
        rows.sort(key=lambda row: -row.value)
    kind = "share" if figure.share else "mean"
    return GameFigure(figure.id, str(figure.caption), str(figure.description), kind, rows)


def _rounded(estimate: Estimate) -> Estimate:
    return Estimate._make(each if each is None else round(each, 6) for each in estimate)
