"""Reading and writing xlsx. openpyxl is imported on use, since it would slow every start."""

import io
import warnings
import zipfile
from bisect import bisect_left
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _

from accounts.lib.csv_export import Cell, xml_safe
from accounts.lib.errors import RequestError, invalid
from accounts.lib.parsing import one_line
from accounts.lib.spreadsheets import Row, Unreadable

if TYPE_CHECKING:
    from openpyxl import Workbook

LARGEST_UNPACKED = 5 * 1024 * 1024
MOST_ELEMENTS = 300_000
"""Of XML. Each costs far more memory than its few bytes. A cell with a value has two."""
MOST_SHEETS = 10
MOST_COLUMNS = 50

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# Strict OOXML has other names for the same things, and openpyxl knows only the usual ones.
_STRICT, _USUAL = b"http://purl.oclc.org/ooxml/%b/", b"http://schemas.openxmlformats.org/%b/2006/"


class Figure(str):
    """What a spreadsheet holds as a number, so that how it was typed is lost."""


class Merged(str):
    """The value of a cell further up, with which this one is merged."""


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _OLD_EXCEL))


def read(raw: bytes, most_elements: int = MOST_ELEMENTS) -> dict[str, list[Row]]:
    """The rows that hold anything, of each sheet that is not hidden."""
    if raw.startswith(_OLD_EXCEL):
        raise invalid(_("This is an xls file, or has a password. Save it as plain xlsx or as CSV."))
    try:
        with warnings.catch_warnings(action="ignore"):  # Of features that openpyxl passes over.
            book = _open(raw, most_elements)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return {sheet.title: _rows(sheet) for sheet in shown}
    except RequestError:
        raise
    except Exception:  # A damaged file can make openpyxl raise nearly anything.
        words = _("This file is damaged, or is not xlsx. Save it again as xlsx or CSV.")
        raise invalid(words) from None


def write(title: str, header: list[str], rows: Iterable[Iterable[Cell]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book, file = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[: len(header)]:
        sheet.column_dimensions[letter].width = 14
    headings = [_cell(sheet, name) for name in header]
    for heading in headings:
        heading.font = Font(bold=True)
    sheet.append(headings)
    for row in rows:
        sheet.append([_cell(sheet, value) for value in row])
    book.save(file)
    return file.getvalue()


def _open(raw: bytes, most_elements: int) -> "Workbook":
    from openpyxl.reader.excel import ExcelReader

    # zipfile never unpacks more of a part than the size that it claims.
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
            words = _("A workbook may unpack to at most %d MB. Save the sheet alone, or as CSV.")
            raise invalid(words % (LARGEST_UNPACKED >> 20))
        parts = {part.filename: archive.read(part) for part in archive.infolist()}
    if sum(part.count(b"<") - part.count(b"</") for part in parts.values()) > most_elements:
        raise invalid(_("This workbook has too many cells. Save the sheet alone, or as CSV."))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            for family in (b"spreadsheetml", b"officeDocument", b"drawingml"):
                part = part.replace(_STRICT % family, _USUAL % family)
            archive.writestr(name, part)
    reader = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
    reader.read_manifest()
    reader.read_workbook()
    if len(reader.parser.sheets) > MOST_SHEETS:
        raise invalid(_("A workbook may have at most %d sheets.") % MOST_SHEETS)
    reader.read()
    return reader.wb


def _rows(sheet: Any) -> list[Row]:
    """Through openpyxl's parser, since its read-only sheets hide merges and unsaved results."""
    from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser

    class Parser(WorkSheetParser):
        def parse_cell(self, element: Any) -> Any:
            cell: Any = super().parse_cell(element)
            if cell["value"] is None and (formula := element.findtext(FORMULA_TAG)) is not None:
                is_empty_text = element.get("t") == "str" and element.find(VALUE_TAG) is not None
                if not is_empty_text:
                    cell.update(data_type="f", value=f"={formula}")
            return cell

    book, found = sheet.parent, {}
    with sheet._get_source() as source:
        parser = Parser(source, sheet._shared_strings, True, book.epoch, book._date_formats)
        for line, cells in parser.parse():
            held = (c for c in cells if c["value"] is not None and c["column"] <= MOST_COLUMNS)
            texts = {cell["column"]: _text(cell) for cell in held}
            if any(texts.values()):
                found[line] = Row(line, [texts.get(n + 1, "") for n in range(MOST_COLUMNS)])
    rows = sorted(found.values())
    _fill_merged(rows, parser.merged_cells.mergeCell if parser.merged_cells else [])
    return rows


def _fill_merged(rows: list[Row], merges: Iterable[Any]) -> None:
    """Downwards only: a cell that is merged across is a title, or one wide column."""
    lines = [row.line for row in rows]
    reached = [0] * MOST_COLUMNS  # Merges that overlap are not filled over and over.
    for merge in sorted(merges, key=lambda merge: merge.min_row):
        column, top = merge.min_col - 1, bisect_left(lines, merge.min_row)
        if column >= MOST_COLUMNS or merge.min_row <= reached[column]:
            continue
        reached[column] = merge.max_row
        covered = rows[top : bisect_left(lines, merge.max_row + 1)]
        if covered and covered[0].line == merge.min_row:
            for row in covered[1:]:
                row.cells[column] = Merged(covered[0].cells[column])


def _text(cell: dict[str, Any]) -> str:
    from openpyxl.utils import get_column_letter

    value = cell["value"]
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Figure(str(value).removesuffix(".0"))
    text = one_line(str(value))
    if cell["data_type"] == "f":
        words = _(
            "Cell %(cell)s has a formula whose result was not saved. "
            "Open the file in a spreadsheet and save it again."
        )
    elif cell["data_type"] == "e":
        words = _("Cell %(cell)s holds the error %(error)s.")
    else:
        return text
    place = f"{get_column_letter(cell['column'])}{cell['row']}"
    return Unreadable.because(words % {"cell": place, "error": text[:20]}, text)


def _cell(sheet: Any, value: Cell) -> Any:
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet, xml_safe(value) if isinstance(value, str) else value)
    if isinstance(value, str):
        # The prefix keeps it text even after someone has edited the cell.
        cell.data_type, cell.quotePrefix = "s", True
    return cell
