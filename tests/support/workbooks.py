"""Workbooks as spreadsheets and programs save them."""

import io
import zipfile

from openpyxl import Workbook


def xlsx(*sheets, merged=()):
    """An empty sheet comes first. A formula has no saved result."""
    book, file = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(file)
    return file.getvalue()


def rewritten(raw, changes):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(raw)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            part = old.read(name).decode()
            for before, after in changes.items():
                part = part.replace(before, after)
            new.writestr(name, part)
    return file.getvalue()


def strict(raw):
    """As Strict OOXML."""
    usual, own = "schemas.openxmlformats.org/{}/2006/", "purl.oclc.org/ooxml/{}/"
    names = {usual.format(n): own.format(n) for n in ("spreadsheetml", "officeDocument")}
    return rewritten(raw, names | {"<workbook ": '<workbook conformance="strict" '})
