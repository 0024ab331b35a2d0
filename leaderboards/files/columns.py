"""Which row of a roster is its header, and which columns hold names, divisions and teams."""

import re
from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.lib import spreadsheets
from accounts.lib.errors import invalid
from accounts.lib.spreadsheets import HEADER_ROWS, Row
from accounts.lib.workbooks import MOST_COLUMNS
from leaderboards.files import naming

FIELDS = ("username", "division", "team")
PEOPLE = ("name", "surname")
"""More fields, in an in-person event."""
NAMES = ("username", "usernames", "player", "playername", "user", "name")
SAMPLE = 100
"""The rows whose cells are looked up among the accounts."""

_FIRST_NAMES = ("firstname", "givenname", "forename", "first", "vorname", "prénom", "voornaam")
_SURNAMES = ("surname", "lastname", "familyname", "last", "nachname", "nom", "achternaam")
_WHOSE = re.compile(r"^(attendee|participant|player|your)s?(?=(first|last|sur)name$)")

# The first of a field's headings that a file has is the one that counts.
_HEADINGS = {
    "username": ("username", "usernames"),
    "name": (
        "fullname",
        *_FIRST_NAMES,
        "name",
        "names",
        "yourname",
        *(
            who + end
            for who in ("player", "attendee", "participant", "entrant")
            for end in ("", "s")
        ),
    ),
    "surname": _SURNAMES,
    "division": ("division", "tier", "yourdivision"),
    "team": ("team", "teamname", "yourteam", "yourteamname"),
}
_MENTION = re.compile(r"(?i)\b(name|player|user|account|handle|nickname|login)s?\b")


class Rank(IntEnum):
    """How surely a heading stands over players' names."""

    NONE = 0
    MENTIONED = 1
    USUAL = 2
    SOME_USERNAME = 3
    OUR_USERNAME = 4
    EXACT = 5


class Layout(NamedTuple):
    header: Row | None
    labels: dict[int, str]
    """What to call each column that holds anything."""
    used: dict[str, int]
    """The column of each field that has one."""

    @property
    def label_of_names(self) -> str:
        return self.labels[self.used["name" if "name" in self.used else "username"]]

    @property
    def ignored(self) -> list[str]:
        """The labels of the unused columns, one of which may be misspelt."""
        return [label for n, label in self.labels.items() if n not in self.used.values()]


def rank(cell: str) -> Rank:
    heading = spreadsheets.heading(cell)
    if heading in _HEADINGS["username"]:
        return Rank.EXACT
    if heading in NAMES:
        return Rank.USUAL
    if "username" in heading:
        return Rank.OUR_USERNAME if "plaza" in heading else Rank.SOME_USERNAME
    if " " in cell and _MENTION.search(cell):
        return Rank.OUR_USERNAME if "plaza" in heading else Rank.MENTIONED
    return Rank.NONE


def find(rows: list[Row], chosen: Mapping[str, str], in_person: bool = False) -> Layout:
    """`chosen` gives fields a column by its heading or its number from 1, or none by ""."""
    sample = [Row(row.line, row.cells[:MOST_COLUMNS]) for row in rows[:SAMPLE]]
    accounts = naming.accounts_among({cell for row in sample for cell in row.cells})
    if in_person:
        top = next(filter(_heads_people, sample[:HEADER_ROWS]), None)
        top = top or (sample[0] if "".join(sample[0].cells).endswith(":") else None)
    else:
        top = _by_heading(sample, accounts) or _above_accounts(sample, accounts)
    header = rows[sample.index(top)] if top else None
    body = spreadsheets.below(sample, top) if top else sample
    titles = top.cells if top else []
    headings = [spreadsheets.heading(title) for title in titles]
    standard = [_WHOSE.sub("", heading) for heading in headings]
    labels = {
        n: (top.cell(n)[:40] if top else "") or _("column %d") % (n + 1)
        for n in range(MOST_COLUMNS)
        if (top and top.cell(n)) or any(row.cell(n) for row in body)
    }
    used = {field: _chosen(text, headings, labels) for field, text in chosen.items() if text}
    if len(set(used.values())) < len(used):
        raise invalid(_("Choose a different column for each."))
    for field in (*FIELDS, *PEOPLE) if in_person else FIELDS:
        if field not in used and (field not in chosen or (field == "username" and not in_person)):
            column = _headed(field, standard)
            if column is not None and column not in used.values():
                used[field] = column
    free = [n for n in labels if n not in used.values()]
    if "username" not in used and not in_person:
        used["username"] = _of_names(free, top, body, accounts)
    elif not used.keys() & {"username", "name"}:
        only_surnames = top and "surname" in used and not any(rank(top.cell(n)) for n in free)
        used["name"] = used.pop("surname") if only_surnames else _of_people(free, top, body)
    if "name" in used and "surname" not in used.keys() | chosen.keys():
        column = _rest_of_names(used["name"], standard, body)
        if column is not None and column not in used.values():
            used["surname"] = column
    return Layout(header, labels, used)


def _heads_people(row: Row) -> bool:
    """No account bears a guess out here, and Sam Player alone on a line is somebody."""
    known = {*NAMES, *_HEADINGS["name"], *_SURNAMES}
    return any(
        spreadsheets.heading(cell) in known or (rank(cell) and (row.filled[1:] or "?" in cell))
        for cell in row.filled
    )


def _of_people(free: list[int], header: Row | None, body: list[Row]) -> int:
    """The first whose heading speaks of a name, or else whose cells are no numbers or addresses."""

    def merit(column: int) -> tuple[bool, int]:
        wordy = len(_wordy(column, body))
        return bool(header and rank(header.cell(column)) in (Rank.USUAL, Rank.MENTIONED)), wordy

    if not free:
        raise invalid(_("No column is headed “name” or holds people’s names. Add that heading."))
    return max(free, key=merit)


def _wordy(column: int, body: list[Row]) -> list[str]:
    cells = (row.cell(column) for row in body)
    return [cell for cell in cells if cell[:1].isalpha() and "@" not in cell]


def _rest_of_names(column: int, headings: list[str], body: list[Row]) -> int | None:
    """“Name” beside “First name”. With no header, varied words beside single ones: `Lee, Sam`."""
    if headings:
        beside_first = "name" in headings and _headed("name", headings) != headings.index("name")
        return headings.index("name") if beside_first and "fullname" not in headings else None
    single = [cell for cell in _wordy(column, body) if " " not in cell]
    varied = {cell for cell in _wordy(column + 1, body) if not cell.islower()}
    return column + 1 if 3 * min(len(single), len(varied)) > 2 * len(body) else None


def _by_heading(rows: list[Row], accounts: set[str]) -> Row | None:
    """A title is no header, and nor is a player called `player` or `username7`."""
    wide = 2 * sum(len(row.filled) > 1 for row in rows) > len(rows)
    best, best_rank = None, Rank.NONE
    for number, row in enumerate(rows[:HEADER_ROWS]):
        for column, cell in enumerate(row.cells):
            if (own := rank(cell)) <= best_rank:
                continue
            if own != Rank.EXACT and (
                any(above.cell(column) in accounts for above in rows[:number])
                or (wide and len(row.filled) == 1)
                or (own != Rank.USUAL and accounts.intersection(row.cells))
            ):
                continue
            best, best_rank = row, own
    return best


def _above_accounts(rows: list[Row], accounts: set[str]) -> Row | None:
    """A header in words that we do not know: the first row of several cells, if unlike the rest."""
    for number, row in enumerate(rows[:HEADER_ROWS]):
        if accounts.intersection(row.cells):
            break
        if len(row.filled) > 1:
            like_data = any(
                re.search(r"^\d|@", cell) or any(cell == r.cell(n) for r in rows[number + 1 :])
                for n, cell in enumerate(row.cells)
                if cell
            )
            return None if like_data or len(rows) == 1 else row
    return None


def _chosen(text: str, headings: list[str], labels: dict[int, str]) -> int:
    for column in labels:
        if text == str(column + 1):
            return column
    if (heading := spreadsheets.heading(text)) and heading in headings:
        return headings.index(heading)
    words = _("There is no column “%(name)s”. There are: %(known)s.")
    raise invalid(words % {"name": text[:40], "known": ", ".join(labels.values())})


def _headed(field: str, headings: list[str]) -> int | None:
    for name in _HEADINGS[field]:
        if headings.count(name) > 1:
            raise invalid(_("There are two columns called “%s”. Keep one of them.") % name)
        if name in headings:
            return headings.index(name)
    return None


def _of_names(free: list[int], header: Row | None, body: list[Row], accounts: set[str]) -> int:
    """A username's heading outweighs matches, since a real name may be a stranger's account."""

    def merit(column: int) -> tuple[int, int, Rank]:
        own = rank(header.cell(column)) if header else Rank.NONE
        matches = accounts.intersection(row.cell(column) for row in body)
        if not own:  # Row numbers match the accounts that are called by a number.
            matches = {cell for cell in matches if not cell.isdigit()}
        sure = own == Rank.OUR_USERNAME or (own == Rank.SOME_USERNAME and matches)
        return own if sure else 0, len(matches), own

    if not free or (len(free) > 1 and not any(max(map(merit, free)))):
        words = _("No column is headed “username” or holds players’ names. Add that heading.")
        raise invalid(words)
    return max(free, key=merit)
