"""Downloads that are safe to open, whatever players have called things."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

Cell = str | int | float | None

# Where commas are decimal points, a spreadsheet begins a new cell at a semicolon, even in quotes.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])""")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_safe(text: str) -> str:
    """Without the characters that XML forbids, of which one makes a whole file unreadable."""
    return _NOT_XML.sub("", text)


def inert(text: str) -> str:
    """With an apostrophe before whatever a spreadsheet would run as a formula."""
    return _FORMULA.sub(r"\1'", text)


def csv_lines(rows: Iterable[Iterable[Cell]]) -> Iterator[str]:
    """One for each row, as it comes. Numbers stay numbers, negative ones too."""
    for row in rows:
        line = io.StringIO()
        csv.writer(line).writerow(inert(cell) if isinstance(cell, str) else cell for cell in row)
        yield line.getvalue()
