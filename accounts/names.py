"""What a player may be called. A name has no space, so it is never a built-in bot's."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.lib import name_keys
from accounts.lib.parsing import normalised

MAX_LENGTH = 30

BOTS = tuple(
    f"Bot {name}" for name in ("Brick", "Gable", "Spire", "Cobble", "Lintel", "Dormer", "Plinth")
)

_LOOKALIKE_ALPHABETS = {"LATIN", "GREEK", "CYRILLIC"}
_KEYS = (name_keys.spelling, name_keys.look, lambda name: name_keys.look(name.lower()))

# Letters that NFKC splits, though each has a key of its own: Thai and Lao AM, Lao HO NO and HO MO.
_TYPED_WHOLE = re.compile("[\u0e33\u0eb3\u0edc\u0edd]")
_BLANK_MARK = re.compile("VARIATION SELECTOR|GRAPHEME JOINER|VOWEL INHERENT")
_DOT_ON_A_DOT = re.compile("[ijl\u0131\u0237\u0456\u0458]\u0307")
_TIBETAN_SYLLABLE_DOT = "\u0f0b"
_VIRAMA = 9  # Its combining class.
_MOST_MARKS = 5  # On one letter, as in Burmese.
_MOST_ACCENTS = 2


def composed(name: str) -> str:
    """One form for a name, whether a keyboard sends a letter and its mark apart or together."""
    return normalised("NFC", name)


def is_mark(character: str) -> bool:
    """A vowel sign, tone or accent. It is part of a word, though `\\w` does not match it."""
    return unicodedata.category(character) in ("Mn", "Mc")


@cache
def word_character() -> str:
    """A regular expression's class that, unlike `\\w`, knows of marks."""
    marks = filter(is_mark, map(chr, range(0x20000)))  # Beyond are only variation selectors.
    return rf"[\w{''.join(marks)}]"


def validate_characters(name: str) -> None:
    letter, marks = "", ""
    for place, character in enumerate(name):
        if is_mark(character):
            marks += character
            _require_fitting(letter, marks)
        elif character in name_keys.JOINERS and _joins(name[:place], name[place + 1 :]):
            continue
        elif re.match(r"\w", character) or (place and character in f".-{_TIBETAN_SYLLABLE_DOT}"):
            letter, marks = character, ""
        else:
            raise ValidationError(
                _(
                    "Use letters, digits and _ in a name. "
                    "After its first character, . and - work too."
                )
            )


def _require_fitting(letter: str, marks: str) -> None:
    """A mark that shows nothing, or hides under another, would make a twin of any name."""
    own = (_script(letter), "COMBINING") if letter.isalpha() else ()
    if (
        _script(marks[-1]) not in own
        or _BLANK_MARK.search(unicodedata.name(marks[-1]))
        or _DOT_ON_A_DOT.match(letter + marks)
        or marks[-1] in unicodedata.normalize("NFD", letter + marks[:-1])
        or len(marks) > (_MOST_ACCENTS if "COMBINING" in map(_script, marks) else _MOST_MARKS)
    ):
        raise ValidationError(_("A mark in this name is repeated, or does not fit its letter."))


def _joins(before: str, after: str) -> bool:
    """Sinhala and India's scripts write a joiner after a virama, and Persian between letters."""
    if before and unicodedata.combining(before[-1]) == _VIRAMA:
        return True
    return _script(before[-1:]) == _script(after[:1]) == "ARABIC"


def _script(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0] if character else ""


def validate_plain(name: str) -> None:
    """Refuses the easy ways to pass for another player, or for nobody."""
    words = {word for letter in name for word in unicodedata.name(letter, "").split()}
    # Unicode counts the Hangul fillers as letters, though they show nothing.
    if "FILLER" in words or not all(
        unicodedata.is_normalized("NFKC", part) for part in _TYPED_WHOLE.split(name)
    ):
        raise ValidationError(_("Use plain letters in a name, and no wide, styled or blank ones."))
    if len(words & _LOOKALIKE_ALPHABETS) > 1:
        raise ValidationError(_("A name may not mix Latin, Greek and Cyrillic letters."))


def validate_no_bot(name: str) -> None:
    """Nor is `Bot_Brick` or `B0TBRICK` to be had."""
    for bot in BOTS:
        if any(key(_letters(name)) == key(_letters(bot)) for key in _KEYS):
            raise ValidationError(_("That name looks too much like %s, one of our bots.") % bot)


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name)


VALIDATORS: list[Callable[[str], None]] = [
    validate_characters,
    validate_plain,
    validate_no_bot,
]
