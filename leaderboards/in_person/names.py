"""Names in a room: no two entrants of an event go by the same one."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from itertools import chain, count

from django.utils.translation import gettext as _

from accounts.lib.errors import invalid
from accounts.lib.name_keys import spelling
from accounts.lib.parsing import one_line
from leaderboards.competitions.models import Competition, Entry

LONGEST = 70
"""It leaves room for a number."""

# Letters that Unicode does not part into a base and an accent, and apostrophes.
_AS_TYPED = str.maketrans("łøđðħŧı", "loddhti", "'’‘ʼ") | str.maketrans(  # noqa: RUF001
    {"æ": "ae", "œ": "oe", "þ": "th"}
)


def read(name: str) -> str:
    if not 1 <= len(name := one_line(name)) <= LONGEST:
        raise invalid(_("name: Give a name of 1 to %d characters.") % LONGEST)
    return name


def of(event: Competition) -> dict[int, str]:
    """Every entry's name, by its id."""
    names = event.entries.values_list("pk", "player__username", "entered_as")
    return {pk: username or name for pk, username, name in names}


def plain(name: str) -> str:
    """For sorting and searching: Zoë is found as zoe, Łukasz as lukasz and O’Brien as obrien."""
    letters = unicodedata.normalize("NFD", spelling(name)).translate(_AS_TYPED)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def fits(name: str, search: str) -> bool:
    """Whether it holds every word of the search, in any order."""
    letters = plain(name)
    return all(word in letters for word in plain(search[:LONGEST]).split())


def in_use(event: Competition, but: Entry | None = None) -> set[str]:
    """The spellings of its entrants' names, also of those who have left."""
    return {spelling(name) for pk, name in of(event).items() if not but or pk != but.pk}


def told_apart(name: str, taken: Collection[str]) -> str:
    """The second Sam is “Sam (2)”."""
    spelt, endings = spelling(name), chain([""], (f" ({number})" for number in count(2)))
    return name + next(ending for ending in endings if spelt + ending not in taken)


def across_events(entries: Collection[Entry]) -> dict[int, str]:
    """The names of one event's guests, less any number that they have only for an account."""
    accounts = {spelling(entry.name) for entry in entries if entry.player}
    bare = {entry: re.sub(r" \(\d+\)$", "", entry.name) for entry in entries if not entry.player}
    alone = {spelt for spelt, many in Counter(map(spelling, bare.values())).items() if many == 1}
    made_way = accounts & alone
    return {e.pk: name if spelling(name) in made_way else e.name for e, name in bare.items()}


def give_back(event: Competition, username: str) -> None:
    """As that account is deleted, a guest who made way for it has their own name again."""
    entries = event.entries.select_related("player").in_bulk()
    for pk, name in across_events(entries.values()).items():
        if spelling(name) == spelling(username):
            event.entries.filter(pk=pk).update(entered_as=name)


def make_way(event: Competition, *usernames: str) -> None:
    """An account cannot take another name, so a guest who has its name gets the number."""
    wanted = set(map(spelling, usernames))
    for pk, name in event.entries.filter(player=None).values_list("pk", "entered_as"):
        if spelling(name) in wanted:
            event.entries.filter(pk=pk).update(entered_as=told_apart(name, in_use(event)))
