"""What a player may be called. A name has no space, so it is never a built-in bot's."""

import unicodedata
from collections.abc import Callable

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

MAX_LENGTH = 30

_LOOKALIKE_ALPHABETS = {"LATIN", "GREEK", "CYRILLIC"}


def validate_plain(name: str) -> None:
    """Refuses the easy ways to pass for another player, or for nobody."""
    words = {word for letter in name for word in unicodedata.name(letter, "").split()}
    # Unicode counts the Hangul fillers as letters, though they show nothing.
    if "FILLER" in words or not unicodedata.is_normalized("NFKC", name):
        raise ValidationError(_("Use plain letters in a name, and no wide, styled or blank ones."))
    if len(words & _LOOKALIKE_ALPHABETS) > 1:
        raise ValidationError(_("A name may not mix Latin, Greek and Cyrillic letters."))


VALIDATORS: list[Callable[[str], None]] = [
    RegexValidator(
        r"\A\w[\w.-]*\Z",
        _("Use letters, digits and _ in a name. After its first character, . and - work too."),
    ),
    validate_plain,
]
