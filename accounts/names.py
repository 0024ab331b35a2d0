"""What a player may be called. A name has no space, so it is never a built-in bot's."""

import re
import unicodedata
from collections.abc import Callable

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

from accounts import likeness

MAX_LENGTH = 30

BOTS = tuple(
    f"Bot {name}" for name in ("Brick", "Gable", "Spire", "Cobble", "Lintel", "Dormer", "Plinth")
)

_LOOKALIKE_ALPHABETS = {"LATIN", "GREEK", "CYRILLIC"}
_KEYS = (likeness.spelling, likeness.look, lambda name: likeness.look(name.lower()))


def validate_plain(name: str) -> None:
    """Refuses the easy ways to pass for another player, or for nobody."""
    words = {word for letter in name for word in unicodedata.name(letter, "").split()}
    # Unicode counts the Hangul fillers as letters, though they show nothing.
    if "FILLER" in words or not unicodedata.is_normalized("NFKC", name):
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
    RegexValidator(
        r"\A\w[\w.-]*\Z",
        _("Use letters, digits and _ in a name. After its first character, . and - work too."),
    ),
    validate_plain,
    validate_no_bot,
]
