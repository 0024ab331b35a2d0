"""Rows of text out of a list or a CSV file, however it was saved."""

import codecs
import csv
import io
import re
from collections.abc import Collection
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.refusal import invalid
from accounts.untrusted import one_line

MOST_LINES = 100_000

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_DELIMITERS = "\t;,|"
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x19]")


class Row(NamedTuple):
    line: int
    cells: list[str]


def decode(raw: bytes) -> str:
    encodings = [name for mark, name in _MARKS.items() if raw.startswith(mark)][:1]
    if not encodings and raw.count(0) * 4 > len(raw):
        encodings = ["utf-16-be" if raw[::2].count(0) > raw[1::2].count(0) else "utf-16-le"]
    # What is not UTF-8 has nearly always come from Windows.
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if not _NOT_TEXT.search(text):
            return text
    raise invalid(_("This file is not text that we can read. Save it as CSV in UTF-8."))


def rows(text: str, names: Collection[str] = ()) -> list[Row]:
    """Those that hold anything, but for comments that begin with `# ` and Markdown's fences.

    A header with one of these names settles what parts the cells.
    """
    file = io.StringIO(text.strip("\ufeff"), newline=None)
    lines = [line.rstrip("\r\n") for line in islice(file, MOST_LINES)]
    if file.read(1):
        raise invalid(_("A file may have at most %d lines.") % MOST_LINES)
    declared = re.fullmatch(r'"?sep=(.)"?', lines[0]) if lines else None
    if declared:
        lines[0] = ""
    lines = ["" if line.startswith(("# ", "```")) else f"{line}\n" for line in lines]
    delimiter = declared[1] if declared else _beside(names, lines) or _delimiter(lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        found = [Row(reader.line_num, [c and one_line(c) for c in cells]) for cells in reader]
    except (csv.Error, ValueError) as error:
        words = _("Line %(line)d cannot be read as CSV: %(error)s.")
        raise invalid(words % {"line": reader.line_num, "error": error}) from None
    return [row for row in found if any(row.cells)]


def heading(cell: str) -> str:
    """A column's name with its case and punctuation gone, so that `User name:` is `username`."""
    return re.sub(r"[\W_]", "", cell).casefold()


def under_header(found: list[Row], names: Collection[str]) -> tuple[list[str], list[Row]] | None:
    """The headings of the first row that has one of these names, and the rows below it.

    A title and notes may stand above that row, and it may be repeated further down.
    """
    for number, row in enumerate(found[:10]):
        headings = [heading(cell) for cell in row.cells]
        if any(name in names for name in headings):
            return headings, [below for below in found[number + 1 :] if below.cells != row.cells]
    return None


def _beside(names: Collection[str], lines: list[str]) -> str | None:
    for line in [line for line in lines if line.strip()][:10]:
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
