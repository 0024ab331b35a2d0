"""Taking a deleted player's name out of stored text."""

import re
from typing import Any

from django.db.models import QuerySet

from accounts.models import Player


def without(player: Player, text: str) -> str:
    """The name as a whole word in any case, so that deleting ada leaves Canada and ada-2 alone."""
    name = rf"(?<!\w)(?<!\w[.-]){re.escape(player.username)}(?![.-]?\w)"
    return re.sub(name, player.former_name, text, flags=re.IGNORECASE)


def erase(player: Player, rows: QuerySet[Any], field: str) -> None:
    """Pass only rows that concern the player: a name may also be an ordinary word."""
    rows = _naming(player, rows, field)
    longest = rows.model._meta.get_field(field).max_length
    for text in set(rows.values_list(field, flat=True)):
        if (erased := without(player, text)[:longest]) != text:
            rows.filter(**{field: text}).update(**{field: erased})


def _naming(player: Player, rows: QuerySet[Any], field: str) -> QuerySet[Any]:
    """SQLite knows the case of only English letters, so other names narrow nothing."""
    name = player.username
    return rows.filter(**{f"{field}__icontains": name}) if name.isascii() else rows
