"""Where the tables of a knockout go in a drawing, and the lines between them."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from leaderboards.competitions.sittings import Lineup, Round, Sitting, table_numbers
from leaderboards.events import knockout

MOST_TABLES = 16
"""Earlier rounds, with more tables than this, are left out."""

WIDTH, LINE, HEAD = 224, 26, 34
_FOOT, _BETWEEN_ROUNDS, _BETWEEN_TABLES, _TITLES = 6, 56, 14, 32


class Box(NamedTuple):
    x: int
    y: int
    height: int
    table: int | None
    """None for a bye."""
    sitting: Sitting | None
    """None in a round that is still to come."""


class Bracket(NamedTuple):
    width: int
    height: int
    columns: list[tuple[int, list[Box]]]
    """Each with the number of its round."""
    paths: list[str]


def draw(rounds: Sequence[Round], seats: int, length: int, seeds: Sequence[int]) -> Bracket | None:
    """Nothing until a round is small enough to draw."""
    first = next((n for n, each in enumerate(rounds) if len(each) <= MOST_TABLES), None)
    if first is None:
        return None
    tables = [[sitting.lineup for sitting in sittings] for sittings in rounds]
    tables = (tables + knockout.forecast(seeds, seats, rounds))[:length]
    links = {n: _links(tables[n - 1], tables[n]) for n in range(first + 1, len(tables))}
    rows = {len(tables) - 1: list(range(len(tables[-1])))}
    for number in reversed(links):
        rows[number - 1] = _rows(len(tables[number - 1]), links[number], rows[number])
    pitch = HEAD + seats * LINE + _FOOT + _BETWEEN_TABLES
    height = max(map(len, tables[first:])) * pitch
    columns: list[tuple[int, list[Box]]] = []
    paths = []
    for number in range(first, len(tables)):
        x, boxes = (number - first) * (WIDTH + _BETWEEN_ROUNDS), []
        labels = table_numbers(tables[number])
        for table, lineup in enumerate(tables[number]):
            tall = HEAD + len(lineup) * LINE + _FOOT
            middle = _TITLES + height * (2 * rows[number][table] + 1) // (2 * len(tables[number]))
            sitting = rounds[number][table] if number < len(rounds) else None
            label = sitting.number if sitting else labels[table]
            boxes.append(Box(x, middle - tall // 2, tall, label, sitting))
        if columns:
            paths += [_path(columns[-1][1][old], boxes[new]) for old, new in links[number]]
        columns.append((number + 1, boxes))
    return Bracket(columns[-1][1][0].x + WIDTH, _TITLES + height, columns, paths)


def _links(before: Sequence[Lineup], after: Sequence[Lineup]) -> list[tuple[int, int]]:
    """Which tables of one round send players to which of the next."""
    came = {player: old for old, lineup in enumerate(before) for player in lineup}
    return sorted({(came[p], new) for new, lineup in enumerate(after) for p in lineup if p in came})


def _rows(count: int, links: Sequence[tuple[int, int]], next_rows: Sequence[int]) -> list[int]:
    """Each table's row, beside the tables that it sends players to, so that few lines cross."""

    def level(table: int) -> float:
        return fmean([next_rows[new] for old, new in links if old == table] or [len(next_rows)])

    order = sorted(range(count), key=level)
    return [order.index(table) for table in range(count)]


def _path(old: Box, new: Box) -> str:
    start, end, bend = (
        old.y + old.height // 2,
        new.y + new.height // 2,
        new.x - _BETWEEN_ROUNDS // 2,
    )
    return f"M{old.x + WIDTH} {start}C{bend} {start} {bend} {end} {new.x} {end}"
