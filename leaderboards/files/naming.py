"""Whom a cell means, even after a spreadsheet has turned `007` into 7."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property

from django.utils.translation import gettext as _

from accounts import names
from accounts.lib import name_keys
from accounts.lib.errors import invalid
from accounts.lib.parsing import normalised
from accounts.lib.workbooks import Figure
from accounts.models import Player

_NUMBER = r"^[0-9]{1,30}([.,][0-9]{0,30})?([eE][-+]?[0-9]{1,3})?$"
_DATE = r"\d{4}-\d\d-\d\d.*|\d\d?[-/.]\w{1,3}([-/.]\d{2,4})?"


def number(cell: str) -> Decimal | None:
    cell = normalised("NFKC", cell)
    return Decimal(cell.replace(",", ".")) if re.match(_NUMBER, cell) else None


def accounts_among(cells: Iterable[str]) -> set[str]:
    """The cells that are some account's name."""
    return set(_named(cells))


def _named(cells: Iterable[str]) -> dict[str, Player]:
    short = (cell for cell in cells if 0 < len(cell) <= 2 * names.MAX_LENGTH and "\0" not in cell)
    keys = {cell: name_keys.spelling(_unmarked(cell)) for cell in short}
    players = Player.objects.filter(spelling__in=set(keys.values()), is_guest=False)
    known = {player.spelling: player for player in players}
    return {cell: known[key] for cell, key in keys.items() if key in known}


def _unmarked(cell: str) -> str:
    """Spreadsheets mark a cell as text with 'this or ="this", and chats write @this."""
    return re.sub(r'^="(.*)"$', r"\1", normalised("NFKC", cell)).lstrip("'@")


class Directory:
    def __init__(self, cells: Iterable[str] = ()) -> None:
        """Looks up in one query the cells that it will be asked about."""
        self._known = _named(cells)

    def find(self, cell: str, closed: bool = False) -> Player:
        """The player whom a cell names. With `closed`, also one who can no longer sign in."""
        name = _unmarked(cell)
        if not name:
            raise invalid(_("The name is missing."))
        exact = (
            None
            if isinstance(cell, Figure)
            else self._known.get(cell) or Player.named(name).first()
        )
        value = number(name)
        found = [exact] if exact else [] if value is None else self._numbered.get(value, [])
        if len(found) > 1:
            words = _("%(name)s could be %(names)s. Format the column as text, and type it again.")
            raise invalid(words % {"name": name, "names": " / ".join(map(str, found[:5]))})
        if not found:
            words = _("No player is called “%s”.") % name[:40]
            if value is not None or re.fullmatch(_DATE, name):
                words += " " + _("If a spreadsheet has changed it, format the column as text.")
            raise invalid(words)
        if not (found[0].is_active or closed):
            raise invalid(_("The account of %s is closed.") % found[0])
        return found[0]

    @cached_property
    def _numbered(self) -> dict[Decimal | None, list[Player]]:
        found: dict[Decimal | None, list[Player]] = {}
        for player in Player.objects.filter(username__regex=_NUMBER).order_by("username"):
            found.setdefault(number(player.username), []).append(player)
        return found
