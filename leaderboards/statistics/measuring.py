"""What one finished match adds to its game's statistics."""

import hashlib
import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import isfinite
from typing import Any

import msgspec
from django.utils.translation import gettext_lazy as _

from games.boards.board import Board, Figure
from games.history.seat_rows import SeatRow
from games.play import forfeits

logger = logging.getLogger(__name__)

VERSION = 1
"""Raise it after a change to what is measured here, and every site counts again."""

RESULTS, WINS = "@results", "@wins"
"""The site's own figures. The rows of the first are below, and of the second the seats."""
MATCHES, SCORE, WINNING_SCORE = "matches", "score", "winning_score"

Values = dict[tuple[str, str], list[float]]
"""By figure and row."""


def figures_of(board: Board) -> list[Figure]:
    """Those made from its categories and titles, and then its own."""
    if not board.installed:
        return []
    parts = board.categories

    def title(breakdown: Any) -> list[tuple[str, float]]:
        return [(each, each == breakdown["title"]) for each in parts.titles]

    usual = [
        Figure("categories", parts.caption, parts.names, lambda won: parts.read(won).items()),
        Figure("titles", _("Titles earned"), parts.titles, title, share=True),
    ]
    return [figure for figure in (*usual, *board.figures) if figure.names]


def signature(board: Board) -> str:
    figures = [(each.id, each.version, sorted(each.names)) for each in figures_of(board)]
    return hashlib.sha256(msgspec.json.encode([VERSION, figures])).hexdigest()


def measure(board: Board, seats: Sequence[SeatRow], places: Sequence[int]) -> Values:
    """A forfeit is never a win, and a score that a bot finished enters no mean."""
    values: Values = defaultdict(list, {(RESULTS, MATCHES): [1]})
    earned = [seat for seat in seats if not forfeits.bot_finished(board.slug, seat, seats)]
    if board.game.cooperative:
        earned = earned[:1]  # A team has one result.
    else:
        winners = [seat for seat in seats if places[seat.number] == 1 and not seat.forfeit]
        for seat in seats:
            values[WINS, str(seat.number)] = [1 / len(winners) if seat in winners else 0]
        for seat in [seat for seat in winners if seat in earned][:1]:
            values[RESULTS, WINNING_SCORE] = [seat.score or 0]
    figures = figures_of(board)
    for seat in earned:
        values[RESULTS, SCORE].append(seat.score or 0)
        for key, value in _read(board, figures, msgspec.json.decode(seat.breakdown)):
            values[key].append(value)
    return values


def _read(
    board: Board, figures: Sequence[Figure], breakdown: Any
) -> Iterator[tuple[tuple[str, str], float]]:
    """A figure that fails on one result must not stop the count of all the rest."""
    for figure in figures:
        try:
            read = [(row, float(value)) for row, value in figure.read(breakdown)]
        except Exception:
            logger.exception("The figure %s of %s could not read a result.", figure.id, board.slug)
            continue
        yield from (((figure.id, row), v) for row, v in read if row in figure.names and isfinite(v))
