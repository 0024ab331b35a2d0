"""Square grids, with x to the right and y downward. Adjacent means sharing an edge."""

from collections.abc import Collection, Iterable

Cell = tuple[int, int]


def neighbours(cell: Cell) -> tuple[Cell, Cell, Cell, Cell]:
    x, y = cell
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def around(cells: Iterable[Cell]) -> set[Cell]:
    """Every cell that is adjacent to one of these."""
    return {beside for cell in cells for beside in neighbours(cell)}


def areas(cells: Iterable[Cell]) -> list[tuple[Cell, ...]]:
    """The connected groups among these cells, in a fixed order."""
    left = set(cells)
    found = []
    while left:
        area = [min(left)]
        left.remove(area[0])
        for cell in area:
            joined = [beside for beside in neighbours(cell) if beside in left]
            left.difference_update(joined)
            area += joined
        found.append(tuple(sorted(area)))
    return found


def span(cells: Collection[Cell]) -> int:
    """The longer side of the smallest box around these cells."""
    xs, ys = zip(*cells, strict=True)
    return int(max(max(xs) - min(xs), max(ys) - min(ys))) + 1
