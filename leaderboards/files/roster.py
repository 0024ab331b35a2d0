"""From a file to the lines of a roster. `vetting` says whether they can be invited."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.lib import spreadsheets, workbooks
from accounts.lib.errors import invalid, too_large
from accounts.lib.rate_limits import Limit
from accounts.lib.spreadsheets import Row, readable
from leaderboards.files import columns

MOST_PLAYERS = 2000
UPLOADS = Limit("rosters", 10, 60)

_EMAIL = re.compile(r"\S[^\s@]*@[^\s@.]+\.\S+")
_LIST_MARK = re.compile(r"^(\d+[.)]|[-*•]) ")


class Line(NamedTuple):
    number: int
    name: str
    division: str = ""
    team: str = ""
    overflows: bool = False
    """It has more cells than the header, so its columns cannot be trusted."""
    person: tuple[str, ...] = ()
    """In an in-person event, the parts of the name of someone who may have no account."""

    @property
    def full_name(self) -> str:
        """With no bullet, and no email address, which would be published. No part comes twice."""
        parts = [
            [
                word
                for word in _LIST_MARK.sub("", readable(part)).split()
                if not _EMAIL.fullmatch(word)
            ]
            for part in self.person
        ]
        whole = [part for part in parts if all(set(o) < set(part) for o in parts if o is not part)]
        return " ".join(word for part in whole or parts for word in part)


class Roster(NamedTuple):
    lines: list[Line]
    layout: columns.Layout | None = None


def read(raw: bytes, chosen: Mapping[str, str] | None = None, in_person: bool = False) -> Roster:
    """CSV or xlsx, by its content and not by its name. `chosen` is as for `columns.find`."""
    if len(raw) > settings.LARGEST_ROSTER:
        raise too_large(settings.LARGEST_ROSTER)
    if workbooks.is_workbook(raw):
        rows = _the_sheet(workbooks.read(raw))
    else:
        rows = spreadsheets.rows(spreadsheets.decode(raw), columns.NAMES)
    if not rows:
        return _within_limits(Roster([]))
    layout = columns.find(rows, chosen or {}, in_person)
    if layout.header:
        rows = spreadsheets.below(rows, layout.header)
    elif len(rows) == 1 and not chosen:  # Names side by side are a list too.
        number, names = rows[0].line, rows[0].filled
        names = [name for name in names if not (in_person and _EMAIL.fullmatch(name))]
        lines = [Line(number, "", person=(n,)) if in_person else Line(number, n) for n in names]
        return _within_limits(Roster(lines))
    if in_person and rows and rows[-1].filled[0].casefold() in ("total", "total:", "totals"):
        rows = rows[:-1]
    return _within_limits(Roster([_line(row, layout) for row in rows], layout))


def typed(text: str, team: str = "") -> Roster:
    """Names with commas or spaces between them."""
    names = text.replace(",", " ").split()
    return _within_limits(Roster([Line(n, name, team=team) for n, name in enumerate(names, 1)]))


def _the_sheet(book: dict[str, list[Row]]) -> list[Row]:
    """The one with the surest heading, or else the first that holds anything."""
    ranks = {
        title: max(
            columns.rank(cell) for row in rows[: spreadsheets.HEADER_ROWS] for cell in row.cells
        )
        for title, rows in book.items()
        if rows
    }
    best = [title for title, rank in ranks.items() if rank == max(ranks.values())]
    if len(best) > 1 and ranks[best[0]] > columns.Rank.MENTIONED:
        words = _("Several sheets look like a roster: %s. Keep one of them.")
        raise invalid(words % ", ".join(best))
    return book[best[0]] if best else []


def _line(row: Row, layout: columns.Layout) -> Line:
    name, division, team = (row.cell(layout.used.get(field)) for field in columns.FIELDS)
    overflows = bool(layout.header and any(row.cells[len(layout.header.cells) :]))
    person = tuple(row.cell(layout.used[field]) for field in columns.PEOPLE if field in layout.used)
    return Line(row.line, name, division, team, overflows, person)


def _within_limits(roster: Roster) -> Roster:
    if not roster.lines:
        raise invalid(_("There are no names in it."))
    if len(roster.lines) > MOST_PLAYERS:
        words = _("A roster may list at most %(most)d players, and this has %(count)d.")
        raise invalid(words % {"most": MOST_PLAYERS, "count": len(roster.lines)})
    return roster
