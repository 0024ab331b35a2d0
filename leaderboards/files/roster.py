"""From a file to the lines of a roster. `vetting` says whether they can be invited."""

from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _

from accounts import sheets
from accounts.refusal import invalid, too_large
from accounts.sheets import Row
from leaderboards.files import workbook

MOST_PLAYERS = 2000

# The first of a column's headings that a file has is the one that counts.
_NAMES = ("username", "usernames", "player", "playername", "user", "name")
_COLUMNS = (_NAMES, ("division", "tier"), ("team", "teamname"))
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


class Line(NamedTuple):
    number: int
    name: str
    division: str = ""
    team: str = ""
    overflows: bool = False
    """It has more cells than the header, so its columns cannot be trusted."""


class Roster(NamedTuple):
    lines: list[Line]
    ignored: tuple[str, ...] = ()
    """Headings of other columns, of which one may be a slip of the pen."""


def read(raw: bytes) -> Roster:
    """CSV or xlsx, by its content and not by its name."""
    if len(raw) > settings.LARGEST_ROSTER:
        raise too_large(settings.LARGEST_ROSTER)
    if raw.startswith(_OLD_EXCEL):
        raise invalid(_("This is an xls file, or has a password. Save it as plain xlsx or as CSV."))
    if raw.startswith(b"PK\x03\x04"):
        rows = _the_sheet(workbook.read(raw))
    else:
        rows = sheets.rows(sheets.decode(raw), _NAMES)
    return _within_limits(_headed(rows) or _bare(rows))


def typed(text: str, team: str = "") -> Roster:
    """Names with commas or spaces between them."""
    names = text.replace(",", " ").split()
    return _within_limits(Roster([Line(n, name, team=team) for n, name in enumerate(names, 1)]))


def _the_sheet(book: dict[str, list[Row]]) -> list[Row]:
    for names in (_NAMES[:1], _NAMES):
        rosters = [title for title, rows in book.items() if sheets.under_header(rows, names)]
        if len(rosters) > 1:
            words = _("Several sheets look like a roster: %s. Keep one of them.")
            raise invalid(words % ", ".join(rosters))
        if rosters:
            return book[rosters[0]]
    return next((rows for rows in book.values() if rows), [])


def _headed(rows: list[Row]) -> Roster | None:
    found = sheets.under_header(rows, _NAMES[:1]) or sheets.under_header(rows, _NAMES)
    if not found:
        return None
    headings, below = found
    used = [next((name for name in names if name in headings), None) for names in _COLUMNS]
    if twice := [name for name in used if name and headings.count(name) > 1]:
        raise invalid(_("There are two columns called “%s”. Keep one of them.") % twice[0])

    def line(row: Row) -> Line:
        cells = dict(zip(headings, row.cells, strict=False))
        name, division, team = (cells.get(column, "") if column else "" for column in used)
        return Line(row.line, name, division, team, any(row.cells[len(headings) :]))

    ignored = tuple(name[:40] for name in headings if name and name not in used)
    return Roster([line(row) for row in below], ignored[: workbook.MOST_COLUMNS])


def _bare(rows: list[Row]) -> Roster:
    """A plain list of names needs no header."""
    if any(any(row.cells[1:]) for row in rows):
        raise invalid(_("No column is headed “username” in the first 10 rows. Add that heading."))
    return Roster([Line(row.line, row.cells[0]) for row in rows])


def _within_limits(roster: Roster) -> Roster:
    if not roster.lines:
        raise invalid(_("There are no names in it."))
    if len(roster.lines) > MOST_PLAYERS:
        words = _("A roster may list at most %(most)d players, and this has %(count)d.")
        raise invalid(words % {"most": MOST_PLAYERS, "count": len(roster.lines)})
    return roster
