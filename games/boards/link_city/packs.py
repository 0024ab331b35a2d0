"""A host's own words: a list, pasted text or an uploaded file."""

from collections import Counter
from typing import Any

from django.core.files import File
from django.utils.translation import gettext as _

from accounts import sheets
from accounts.refusal import invalid
from accounts.untrusted import one_line, shaped
from games.rules.link_city.setup import FEWEST_WORDS, LONGEST_WORD, MOST_WORDS

_HEADINGS = {
    *(name + s for name in ("word", "name", "place", "location") for s in ("", "s")),
    *("front", "back"),
}
_NAMED_AT_MOST = 10


def tidy_options(given: dict[str, Any]) -> dict[str, Any]:
    options = dict(given)
    if isinstance(options.get("words_file"), File):
        if options.get("words"):
            raise invalid(_("Either paste the words or upload them, but not both."))
        options["words"] = sheets.decode(options.pop("words_file").read())
    if options.get("words") is not None:
        words = shaped(options["words"], str | list[str], "options.words")
        words = read(words) if isinstance(words, str) else [one_line(word) for word in words]
        options["words"] = _checked([word for word in words if word])
    return options


def read(text: str) -> list[str]:
    """Every cell is a word, unless a header tells which columns hold them."""
    rows = sheets.rows(text)
    if not (found := sheets.under_header(rows, _HEADINGS)):
        return [cell for row in rows for cell in row.cells if cell]
    headings, below = found
    # In a run of words that are split by commas, "Place" is just another word.
    if len(headings) > 2 * max(len(below), 4):
        return [cell for row in rows for cell in row.cells if cell]
    named = (zip(headings, row.cells, strict=False) for row in below)
    return [cell for cells in named for name, cell in cells if cell and name in _HEADINGS]


def _checked(words: list[str]) -> list[str]:
    faults = []
    if long := [word for word in words if len(word) > LONGEST_WORD]:
        fault = _("These are over %(most)d characters long: %(words)s.")
        faults.append(fault % {"most": LONGEST_WORD, "words": _quoted(long)})
    counts = Counter(word.casefold() for word in words)
    if repeated := {word.casefold(): word for word in words if counts[word.casefold()] > 1}:
        faults.append(_("These are repeated: %s.") % _quoted(list(repeated.values())))
    if not FEWEST_WORDS <= len(counts) <= MOST_WORDS:
        fault = _("A pack needs %(least)d to %(most)d different words, and this has %(count)d.")
        faults.append(fault % {"least": FEWEST_WORDS, "most": MOST_WORDS, "count": len(counts)})
    if faults:
        raise invalid(" ".join(faults))
    return words


def _quoted(words: list[str]) -> str:
    shown = ", ".join(f"“{word[: 2 * LONGEST_WORD]}”" for word in words[:_NAMED_AT_MOST])
    more = len(words) - _NAMED_AT_MOST
    return _("%(words)s and %(more)d more") % {"words": shown, "more": more} if more > 0 else shown
