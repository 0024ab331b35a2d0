"""Cities as text: rows from the top, split by `/`, as in `SSSS/HHOM/OPOO/OPHP`."""

from games.builtin.two_cities.rules.city import SIDE, Grid
from games.builtin.two_cities.rules.tiles import BUILDINGS
from games.sdk import BadNotation

EMPTY = "."


def read(text: str) -> Grid:
    """Any grid up to 4x4, buildable or not. Letter case and white space do not matter."""
    rows = "".join(text.split()).split("/")
    if len(rows) > SIDE:
        raise BadNotation("too_many_rows", rows=len(rows))
    grid = {}
    for y, row in enumerate(rows):
        if len(row) > SIDE:
            raise BadNotation("row_too_long", row=y + 1, cells=len(row))
        if len(row) != len(rows[0]) or not row:
            raise BadNotation("uneven_row", row=y + 1)
        for x, letter in enumerate(row):
            if letter in BUILDINGS + BUILDINGS.lower():
                grid[x, y] = letter.upper()
            elif letter != EMPTY:
                raise BadNotation("unknown_building", row=y + 1, letter=ascii(letter))
    return grid


def write(grid: Grid) -> str:
    left = min((x for x, _ in grid), default=0)
    top = min((y for _, y in grid), default=0)
    return "/".join(
        "".join(grid.get((left + x, top + y), EMPTY) for x in range(SIDE)) for y in range(SIDE)
    )
