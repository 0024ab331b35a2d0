"""CSV that is safe to open in a spreadsheet, whatever players have called things."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

Cell = str | int | float | None

# Where commas are decimal points, a spreadsheet begins a new cell at a semicolon, even in quotes.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])""")


def inert(text: str) -> str:
    """With an apostrophe before whatever a spreadsheet would run as a formula."""
    return _FORMULA.sub(r"\1'", text)


def csv_lines(rows: Iterable[Iterable[Cell]]) -> Iterator[str]:
    """One for each row, as it comes. Numbers stay numbers, negative ones too."""
    for row in rows:
        line = io.StringIO()
        csv.writer(line).writerow(inert(cell) if isinstance(cell, str) else cell for cell in row)
        yield line.getvalue()
