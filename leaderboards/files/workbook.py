"""Reading and writing xlsx. openpyxl is imported on use, since it would slow every start."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _

from accounts.exports import Cell
from accounts.refusal import Refusal, invalid
from accounts.sheets import Row
from accounts.untrusted import one_line

if TYPE_CHECKING:
    from openpyxl import Workbook

LARGEST_UNPACKED = 5 * 1024 * 1024
MOST_ELEMENTS = 300_000
"""Of XML. Each costs far more memory than its few bytes. A cell with a value has two."""
MOST_SHEETS = 10
MOST_COLUMNS = 50
LAST_ROW = 1_048_576
"""The format's own. Some programs store an empty row down there."""


class Figure(str):
    """What a spreadsheet holds as a number, so that how it was typed is lost."""


def read(raw: bytes) -> dict[str, list[Row]]:
    """The rows that hold anything, of each sheet that is not hidden."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Of features that openpyxl passes over.
            book = _open(raw)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return {sheet.title: list(_rows(sheet)) for sheet in shown}
    except Refusal:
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


def _open(raw: bytes) -> "Workbook":
    from openpyxl.reader.excel import ExcelReader

    # zipfile never unpacks more of a part than the size that it claims.
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
            words = _("A workbook may unpack to at most %d MB. Save the roster alone, or as CSV.")
            raise invalid(words % (LARGEST_UNPACKED >> 20))
        parts = map(archive.read, archive.infolist())
        if sum(part.count(b"<") - part.count(b"</") for part in parts) > MOST_ELEMENTS:
            raise invalid(_("This workbook has too many cells. Save the roster alone, or as CSV."))
    reader = ExcelReader(io.BytesIO(raw), read_only=True, data_only=True, keep_links=False)
    reader.read_manifest()
    reader.read_workbook()
    if len(reader.parser.sheets) > MOST_SHEETS:
        raise invalid(_("A workbook may have at most %d sheets.") % MOST_SHEETS)
    reader.read()
    return reader.wb


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs state a size that would cut the sheet short.
    lines, blank = sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True), (None,) * MOST_COLUMNS
    for line, values in enumerate(islice(lines, LAST_ROW), 1):
        if values != blank and any(cells := [_text(value) for value in values]):
            yield Row(line, cells)


def _text(value: object) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Figure(str(value).removesuffix(".0"))
    return "" if value is None else one_line(str(value))


def _cell(sheet: Any, value: Cell) -> Any:
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet, value)
    if isinstance(value, str):
        # The prefix keeps it text even after someone has edited the cell.
        cell.data_type, cell.quotePrefix = "s", True
    return cell
