"""A host's own words: a list, pasted text or an uploaded file."""

import re
from collections import Counter
from typing import Any, NamedTuple

from django.core.files import File
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.builtin.link_city.rules.setup import FEWEST_WORDS, LONGEST_WORD, MOST_WORDS
from games.sdk.board import (
    OptionsPreview,
    RequestError,
    invalid,
    one_line,
    shaped,
    spreadsheets,
    workbooks,
)

MOST_ELEMENTS = 50_000
"""Of a workbook's XML. A pack needs far fewer than a roster."""

# Only the columns of the first of these that a header has are read.
_HEADINGS = (
    re.compile(r"(your)?words?(list)?\d*"),
    re.compile(r"(nameof(the)?)?(place|location)s?(names?)?\d*"),
    re.compile(r"names?\d*"),
)
_SIDES = ({"front", "back"}, {"sidea", "sideb"}, {"side1", "side2"})
_NUMBER = re.compile(r"#?\d+(\.0|[.)])?")
_LIST_MARK = re.compile(r"(?:[#(]?\d+(?:[.):](?!\d) ?| [-–] )|[-*•–] )(?=\S)")
_NAMED_AT_MOST = 10


class Pack(NamedTuple):
    words: list[str]
    left_out: list[str]
    """The titles and headings of its file."""


def clean_options(given: dict[str, Any]) -> dict[str, Any]:
    options = dict(given)
    if pack := _take_pack(options):
        options["words"] = _checked(pack.words)
    return options


def preview_options(given: dict[str, Any]) -> OptionsPreview | None:
    """The words as they were read, also if they make no pack."""
    if not (pack := _take_pack(dict(given))):
        return None
    count, notes, error = len(pack.words), [], ""
    if pack.left_out:
        notes.append(_("Left out as titles or headings: %s.") % _quoted(pack.left_out))
    if "words_file" in given and not all(word.isascii() for word in pack.words):
        notes.append(_("If any letters look wrong, save the file as xlsx, or as CSV in UTF-8."))
    try:
        _checked(pack.words)
    except RequestError as problem:
        error = problem.detail
    title = ngettext("%d word", "%d words", count) % count
    shown = [word[: 2 * LONGEST_WORD] for word in pack.words[:MOST_WORDS]]
    return OptionsPreview(title, shown, notes, error)


def _take_pack(options: dict[str, Any]) -> Pack | None:
    if isinstance(options.get("words_file"), File):
        if options.get("words"):
            raise invalid(_("Either paste the words or upload them, but not both."))
        return read_file(options.pop("words_file").read())
    if options.get("words") is None:
        return None
    words = shaped(options["words"], str | list[str], "options.words")
    if isinstance(words, str):
        return _from_rows(spreadsheets.rows(words))
    return Pack([word for word in map(one_line, words) if word], [])


def read_file(raw: bytes) -> Pack:
    """Of a workbook, the sheet with the most rows."""
    if workbooks.is_workbook(raw):
        return _from_rows(max(workbooks.read(raw, MOST_ELEMENTS).values(), key=len, default=[]))
    return _from_rows(spreadsheets.rows(spreadsheets.decode(raw)))


def _from_rows(rows: list[spreadsheets.Row]) -> Pack:
    """Every cell is a word, unless a header or a column of numbers tells which columns are."""
    body, columns = _headed(rows) or _numbered(rows) or (rows, None)
    cells = [
        spreadsheets.readable(cell)
        for row in body
        for n, cell in enumerate(row.cells)
        if cell and (columns is None or n in columns) and not isinstance(cell, workbooks.Merged)
    ]
    kept = {row.line for row in body}
    left_out = [cell for row in rows if row.line not in kept for cell in row.filled]
    words, titles = _unmarked([str(cell) for cell in cells])
    return Pack(words, list(dict.fromkeys(left_out + titles)))


def _headed(rows: list[spreadsheets.Row]) -> tuple[list[spreadsheets.Row], set[int]] | None:
    for number, row in enumerate(rows[: spreadsheets.HEADER_ROWS]):
        if not (columns := _word_columns(row)):
            continue
        below = spreadsheets.below(rows, row)
        # In a run of words that are split by commas, "Place" is just another word.
        if not below or len(row.filled) > 2 * max(len(below), 4):
            continue
        # So it is further down a list, unless what stands above it is set apart as a title.
        narrower = all(len(above.filled) < len(row.filled) for above in rows[:number])
        gap = row.line - rows[number - 1].line > 1 and below[0].line - row.line == 1
        if narrower or (gap and number <= 3):
            return below, columns
    return None


def _word_columns(row: spreadsheets.Row) -> set[int]:
    headings = [spreadsheets.heading(cell) for cell in row.cells]
    for sides in _SIDES:
        if sides.issubset(headings):
            return {n for n, heading in enumerate(headings) if heading in sides}
    for pattern in _HEADINGS:
        columns = {n for n, heading in enumerate(headings) if pattern.fullmatch(heading)}
        # "Word 1" is a heading only beside "Word 2".
        if len(columns) > 1 or any(headings[n].isalpha() for n in columns):
            return columns
    return set()


def _numbered(rows: list[spreadsheets.Row]) -> tuple[list[spreadsheets.Row], set[int]] | None:
    """Rows with a column of numbers. Those above the first number are a title and a header."""
    for start, first in enumerate(rows[: spreadsheets.HEADER_ROWS]):
        body = rows[start:]
        numbers = {
            n
            for n, cell in enumerate(first.cells[: workbooks.MOST_COLUMNS])
            if cell
            and all(_NUMBER.fullmatch(row.cell(n) or "0") for row in body)
            and 2 * sum(bool(row.cell(n)) for row in body)
            > max(len(body), spreadsheets.HEADER_ROWS)
        }
        if numbers:
            others = {n for row in body for n, cell in enumerate(row.cells) if cell} - numbers
            return (body, others) if others else None
    return None


def _unmarked(words: list[str]) -> tuple[list[str], list[str]]:
    """A list without its numbers or bullets, and the title above it. `10 Downing Street` stays."""
    marks = [_LIST_MARK.match(word) for word in words]
    if 2 * sum(map(bool, marks)) > len(words):
        start = next(n for n, mark in enumerate(marks) if mark)
        start = start if start <= 3 and all(marks[start:]) else 0
        bare = [
            word[mark.end() :] if mark else word for word, mark in zip(words, marks, strict=True)
        ]
        return bare[start:], words[:start]
    if all(word.startswith(f"{n} ") for n, word in enumerate(words, 1)):
        bare = [word.partition(" ")[2] for word in words]
        if 2 * len(set(bare)) > len(bare):  # Or they are the houses of one street.
            return bare, []
    return words, []


def _checked(words: list[str]) -> list[str]:
    faults = []
    if long := [word for word in words if len(word) > LONGEST_WORD]:
        fault = _("These are over %(most)d characters long: %(words)s.")
        faults.append(fault % {"most": LONGEST_WORD, "words": _quoted(long)})
    counts = Counter(word.casefold() for word in words)
    if repeated := {word.casefold(): word for word in words if counts[word.casefold()] > 1}:
        faults.append(_("These are repeated: %s.") % _quoted(list(repeated.values())))
    if not FEWEST_WORDS <= len(counts) <= MOST_WORDS:
        fault = _("A pack needs %(least)d to %(most)d different words, and this has %(count)d.")
        faults.append(fault % {"least": FEWEST_WORDS, "most": MOST_WORDS, "count": len(counts)})
    if faults:
        raise invalid(" ".join(faults))
    return words


def _quoted(words: list[str]) -> str:
    shown = ", ".join(f"“{word[: 2 * LONGEST_WORD]}”" for word in words[:_NAMED_AT_MOST])
    more = len(words) - _NAMED_AT_MOST
    return _("%(words)s and %(more)d more") % {"words": shown, "more": more} if more > 0 else shown
