"""Two keys for a name, which are unique: how it is spelt, and how it looks.

One key for both would join i to l through the capital I, and so refuse Ali for All.
"""

from functools import cache

from accounts.lib.parsing import normalised

JOINERS = "\u200c\u200d"
"""They only choose between shapes of the same letters, so neither key holds them."""

_NO_JOINERS = str.maketrans("", "", JOINERS)


def spelling(name: str) -> str:
    """The same in any letter case."""
    return normalised("NFKC", normalised("NFKC", name.translate(_NO_JOINERS)).casefold())


def look(name: str) -> str:
    """The same for letters that Unicode lists as confusable (UTS 39), as written or made small."""
    return _skeleton(_skeleton(name.translate(_NO_JOINERS)).casefold()).casefold()


def _skeleton(text: str) -> str:
    plain = normalised("NFD", text).translate(_prototypes())
    return normalised("NFD", plain)


@cache
def _prototypes() -> dict[int, str]:
    """The library lists each pair both ways round. A prototype is what the others all point to."""
    from confusable_homoglyphs.confusables import confusables_data

    def bare(text: str) -> str:
        return text.strip("\u200e")  # Its mark around letters that run from right to left.

    alike = {
        bare(key): [bare(e["c"]) for e in entries] for key, entries in confusables_data.items()
    }
    return {
        ord(letter): other
        for letter, (other, *more) in alike.items()
        if len(letter) == 1 and not more
        if len(other) > 1 or len(alike[other]) > 1 or other < letter
    }
