"""Taking a deleted player's name out of stored text.

Anyone can sign up as "the", enter a league and delete the account. So an everyday word counts as a
name only after an @, and callers pass no text that is older than the account.
"""

import re
from pathlib import Path
from typing import Any

from django.db.models import QuerySet
from django.utils.text import slugify

from accounts import names
from accounts.models import Player

EVERYDAY_WORDS = frozenset(Path(__file__).with_name("everyday_words.txt").read_text().split())


def without(player: Player, text: str) -> str:
    """The name as a whole word in any case, so that deleting ada leaves Canada and ada-2 alone."""
    word = names.word_character()
    start = r"(?<=@)" if _is_everyday(player.username) else rf"(?<!{word})(?<!{word}[.-])"
    name = rf"{start}{re.escape(player.username)}(?![.-]?{word})"
    return re.sub(name, player.former_name, text, flags=re.IGNORECASE)


def slug_without(player: Player, slug: str) -> str:
    """The name as an address spells it: Émile's Cup is at `emiles-cup`."""
    if _is_everyday(name := slugify(player.username)):
        return slug
    spelt = rf"(?<![a-z0-9]){re.escape(name)}s?(?![a-z0-9])"
    return re.sub(spelt, slugify(player.former_name), slug)


def erase(player: Player, rows: QuerySet[Any], field: str) -> None:
    """Pass only rows that may concern the player: a name may also be an ordinary word."""
    longest = rows.model._meta.get_field(field).max_length
    for pk, text in list(_naming(player, rows, field).values_list("pk", field)):
        if (erased := without(player, text)[:longest]) != text:
            rows.model._default_manager.filter(pk=pk).update(**{field: erased})


def _is_everyday(name: str) -> bool:
    """Also a lone Latin letter, and a number that could be a round, a score or a year."""
    return name.casefold() in EVERYDAY_WORDS or bool(re.fullmatch(r"[A-Za-z]?|[0-9]{1,4}", name))


def _naming(player: Player, rows: QuerySet[Any], field: str) -> QuerySet[Any]:
    """SQLite knows the case of only English letters, so other names narrow nothing."""
    name = player.username
    return rows.filter(**{f"{field}__icontains": name}) if name.isascii() else rows
