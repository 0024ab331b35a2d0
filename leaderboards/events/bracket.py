"""Where the tables of a knockout go in a drawing, and the lines between them."""

from collections.abc import Sequence
from typing import NamedTuple

from leaderboards.events import knockout
from leaderboards.events.sittings import Round, Sitting

MOST_TABLES = 16
"""Earlier rounds, with more tables than this, are left out."""

WIDTH, LINE, HEAD = 224, 26, 34
_FOOT, _BETWEEN_ROUNDS, _BETWEEN_TABLES, _TITLES = 6, 56, 14, 32


class Box(NamedTuple):
    x: int
    y: int
    height: int
    table: int
    sitting: Sitting | None
    """None in a round that is still to come."""


class Bracket(NamedTuple):
    width: int
    height: int
    columns: list[tuple[int, list[Box]]]
    """Each with the number of its round."""
    paths: list[str]


def draw(rounds: Sequence[Round], seats: int, length: int) -> Bracket | None:
    """Nothing until a round is small enough to draw."""
    first = next((n for n, each in enumerate(rounds) if len(each) <= MOST_TABLES), None)
    if first is None:
        return None
    sizes = [[len(sitting.lineup) for sitting in sittings] for sittings in rounds]
    sizes = (sizes + knockout.ahead(sizes[-1], seats))[:length]
    pitch = HEAD + seats * LINE + _FOOT + _BETWEEN_TABLES
    height = max(map(len, sizes[first:])) * pitch
    columns: list[tuple[int, list[Box]]] = []
    paths = []
    for number in range(first, len(sizes)):
        x, boxes = (number - first) * (WIDTH + _BETWEEN_ROUNDS), []
        for table, size in enumerate(sizes[number]):
            tall = HEAD + size * LINE + _FOOT
            middle = _TITLES + height * (2 * table + 1) // (2 * len(sizes[number]))
            sitting = rounds[number][table] if number < len(rounds) else None
            boxes.append(Box(x, middle - tall // 2, tall, table + 1, sitting))
        if columns:
            links = _links(rounds, sizes, number)
            paths += [_path(columns[-1][1][old], boxes[new]) for old, new in links]
        columns.append((number + 1, boxes))
    return Bracket(columns[-1][1][0].x + WIDTH, _TITLES + height, columns, paths)


def _links(
    rounds: Sequence[Round], sizes: Sequence[Sequence[int]], number: int
) -> list[tuple[int, int]]:
    """Which tables of the round before send players to which of this one."""
    if number < len(rounds):
        came = {p: old for old, sitting in enumerate(rounds[number - 1]) for p in sitting.lineup}
        tables = enumerate(rounds[number])
        return sorted({(came[p], new) for new, s in tables for p in s.lineup if p in came})
    leaving = [n for n, size in enumerate(sizes[number - 1]) for _ in range(knockout.places(size))]
    arriving = [n for n, size in enumerate(sizes[number]) for _ in range(size)]
    return sorted(set(zip(leaving, arriving, strict=True)))


def _path(old: Box, new: Box) -> str:
    start, end, bend = (
        old.y + old.height // 2,
        new.y + new.height // 2,
        new.x - _BETWEEN_ROUNDS // 2,
    )
    return f"M{old.x + WIDTH} {start}C{bend} {start} {bend} {end} {new.x} {end}"
