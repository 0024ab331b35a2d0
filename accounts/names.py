"""What a player may be called. A name has no space, so it is never a built-in bot's."""

from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

MAX_LENGTH = 30

VALIDATORS = [
    RegexValidator(
        r"\A\w[\w.-]*\Z",
        _("Use letters, digits and _ in a name. After its first character, . and - work too."),
    )
]
