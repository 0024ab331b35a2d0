"""Rows of text out of a list or a CSV file, however it was saved."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple, Self

from django.utils.translation import gettext as _

from accounts.lib.errors import invalid
from accounts.lib.parsing import one_line

MOST_LINES = 100_000
HEADER_ROWS = 10
"""A header is looked for in this many rows, since a title and notes may stand above it."""

_DELIMITERS = "\t;,|"
_NOT_A_ROW = re.compile(r"# |```|\|[-:| ]*---[-:| ]*$")


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Unreadable(str):
    """A cell whose value is not known. That matters only in a column that is used."""

    cause: str

    @classmethod
    def because(cls, cause: str, shown: str) -> Self:
        cell = cls(shown)
        cell.cause = cause
        return cell


def readable(cell: str) -> str:
    if isinstance(cell, Unreadable):
        raise invalid(cell.cause)
    return cell


def decode(raw: bytes) -> str:
    import chardet  # On use, since it would slow every start.

    found = chardet.detect(
        raw,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        # With the Baltic one among them, a short file's Zoë is read as Zoė, and Iñaki as Ińaki.
        exclude_encodings=["cp1257"],
        max_bytes=len(raw) + 1,
        prefer_superset=True,
    )
    try:
        return raw.decode(found["encoding"] or "")
    except (LookupError, UnicodeError):
        words = _("This file is not text that we can read. Save it as CSV in UTF-8.")
        raise invalid(words) from None


def rows(text: str, names: Collection[str] = ()) -> list[Row]:
    """Those that hold anything, but for comments that begin with `# ` and Markdown's lines.

    A header with one of these names settles what parts the cells.
    """
    file = io.StringIO(text.strip("\ufeff"), newline=None)
    lines = [line.rstrip("\r\n") for line in islice(file, MOST_LINES)]
    if file.read(1):
        raise invalid(_("A file may have at most %d lines.") % MOST_LINES)
    declared = re.fullmatch(r'"?sep=(.)"?', lines[0]) if lines else None
    if declared:
        if declared[1] == '"':
            raise invalid(_("Line 1 says that quotes separate the cells, which they cannot."))
        lines[0] = ""
    lines = ["" if _NOT_A_ROW.match(line) else f"{line}\n" for line in lines]
    delimiter = declared[1] if declared else _beside(names, lines) or _delimiter(lines)
    return [row for row in _parsed(lines, delimiter) if any(row.cells)]


def heading(cell: str) -> str:
    """A column's name without case, punctuation or a note: `User name (yours):` is `username`."""
    return re.sub(r"\([^()]*\)|[\W_]", "", cell).casefold()


def below(found: list[Row], header: Row) -> list[Row]:
    """The rows under a header, which may be repeated further down."""
    return [row for row in found if row.line > header.line and row.cells != header.cells]


def _parsed(lines: list[str], delimiter: str) -> Iterator[Row]:
    start = 0
    try:
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        for cells in reader:
            if any("\n" in cell for cell in cells):
                _require_closed(lines[start : reader.line_num], delimiter, start + 1)
            yield Row(start + 1, [cell and _cell(cell, delimiter, start + 1) for cell in cells])
            start = reader.line_num
    except (csv.Error, ValueError) as error:
        words = _("Line %(line)d cannot be read as CSV: %(error)s.")
        raise invalid(words % {"line": start + 1, "error": error}) from None


def _require_closed(lines: list[str], delimiter: str, number: int) -> None:
    """Only a row of several lines is read strictly, since `"Big" Ben` alone loses nothing."""
    unpadded = [re.sub(r'" +', '"', line) for line in lines]
    try:
        list(csv.reader(unpadded, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        raise invalid(_unclosed(number)) from None


def _cell(text: str, delimiter: str, number: int) -> str:
    # Two stray quotes make valid CSV of the rows between them.
    if delimiter in text.partition("\n")[2]:
        return Unreadable.because(_unclosed(number), one_line(text))
    return one_line(text)


def _unclosed(number: int) -> str:
    return _('A quote (") in line %d is not closed there. Close it or remove it.') % number


def _beside(names: Collection[str], lines: list[str]) -> str | None:
    for line in [line for line in lines if line.strip()][:HEADER_ROWS]:
        for mark in _DELIMITERS:
            if mark in line and any(heading(cell) in names for cell in line.split(mark)):
                return mark
    return None


def _delimiter(lines: list[str]) -> str:
    """The one in most lines. If it is in under half of them, it is only part of some names."""
    bare = [re.sub(r'"[^"]*"', "", line) for line in lines if line.strip()]
    counts = {mark: sum(mark in line for line in bare) for mark in _DELIMITERS}
    best = max(counts, key=counts.__getitem__)
    return best if 2 * counts[best] >= len(bare) else "\x1f"
