"""Keeping each game's sums in step with the public history, by a cursor, as a mirror would.

A step is worked out with no lock. It holds only if nobody has stored another meanwhile.
"""

import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from games.boards.board import Board
from games.boards.registry import BOARDS
from games.history import feed
from games.history.seat_rows import SeatRow, seats_of
from games.models import FormerSeat, Match
from games.play.store.transaction import writing
from leaderboards.ratings.models import Ladder
from leaderboards.statistics import measuring
from leaderboards.statistics.estimates import Sums
from leaderboards.statistics.models import CountedMatch, GameStatistics

RUN = 200
"""The most matches in one transaction."""
AT_A_READING = 20
"""The most that a reader adds for itself, so that a result shows before the task has run."""


class Step(NamedTuple):
    unchanged: QuerySet[GameStatistics]
    """The stored row, for as long as it is the one that this step began from."""
    after: GameStatistics
    counted: list[CountedMatch]
    took_out: bool
    more: bool


def catch_up(seconds: float) -> None:
    """A run of each game in turn, until all are up to date or about that long has passed."""
    end, behind = time.monotonic() + seconds, list(BOARDS.values())
    while behind := [board for board in behind if _store_step(board)]:
        if time.monotonic() >= end:
            return


def current(board: Board) -> tuple[GameStatistics, bool]:
    """The sums, and whether matches are still to be counted. It writes nothing."""
    if not board.installed:  # Only the game can read its results, so its sums stand still.
        stored = _stored(board)
        return stored, _ahead(stored).exists()
    step = _step(board, AT_A_READING)
    if step.took_out and not step.unchanged.exists():
        return current(board)  # What it took out may have been counted by a later step.
    return step.after, step.more


def _store_step(board: Board) -> bool:
    step = _step(board, RUN)
    if step.counted:
        fields = ("position", "signature", "count", "sums")
        with writing():
            GameStatistics.objects.bulk_create([GameStatistics(board.slug)], ignore_conflicts=True)
            if step.unchanged.update(**{name: getattr(step.after, name) for name in fields}):
                CountedMatch.objects.bulk_create(
                    step.counted,
                    update_conflicts=True,
                    unique_fields=["match"],
                    update_fields=["count", "board", "places"],
                )
    return step.more


def _step(board: Board, most: int) -> Step:
    row = _stored(board)
    unchanged = GameStatistics.objects.filter(pk=row.pk, count=row.count, position=row.position)
    if row.signature != (signature := measuring.signature(board)):
        row = GameStatistics(board.slug, signature=signature, count=row.count + 1)
    found = list(_ahead(row).only("voided", "history_position")[: most + 1])
    run = found[:most]
    earlier = CountedMatch.objects.filter(count=row.count)
    before = earlier.in_bulk([match.id for match in run])
    return Step(unchanged, row, _count(row, board, run, before), bool(before), len(found) > most)


def _stored(board: Board) -> GameStatistics:
    return GameStatistics.objects.filter(pk=board.slug).first() or GameStatistics(board.slug)


def _ahead(row: GameStatistics) -> QuerySet[Match]:
    return feed.public().filter(game=row.game, history_position__gt=row.position)


def _count(
    row: GameStatistics, board: Board, matches: Sequence[Match], before: Mapping[str, CountedMatch]
) -> list[CountedMatch]:
    if not (ids := [match.id for match in matches]):
        return []
    seats, counted = seats_of(ids), []
    # As for ratings, those who began a match decide its board.
    replaced = FormerSeat.objects.filter(match__in=ids).select_related("player").order_by("-id")
    first_was_bot = {(seat.match_id, seat.number): seat.player.is_bot for seat in replaced}
    for match in matches:
        table = seats[match.id]
        if was := before.get(match.id):
            _add(row, board, table, was, -1)
        bots = any(first_was_bot.get((match.id, s.number), s.bot or s.is_bot) for s in table)
        now = CountedMatch(
            match_id=match.id,
            count=row.count,
            board=(Ladder.BOTS if bots else Ladder.PLAYERS).value,
            places=[] if match.voided else [seat.place for seat in table],
        )
        _add(row, board, table, now, 1)
        counted.append(now)
        row.position = match.history_position or 0
    return counted


def _add(
    row: GameStatistics, board: Board, seats: Sequence[SeatRow], match: CountedMatch, sign: int
) -> None:
    if not match.places:
        return
    figures = row.sums.setdefault(match.board, {}).setdefault(str(len(seats)), {})
    for (figure, name), values in measuring.measure(board, seats, match.places).items():
        rows = figures.setdefault(figure, {})
        rows[name] = Sums(*rows.get(name, ())).plus(Sums.of_match(values), sign)
        if rows[name].matches <= 0:
            del rows[name]
