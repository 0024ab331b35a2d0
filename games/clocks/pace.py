"""The clocks that a table can have."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django_stubs_ext import StrOrPromise

from accounts.lib.errors import invalid

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60
LONGEST_BANK = 30 * DAY
SHORTEST_RATED_BANK = MINUTE


@dataclass(frozen=True)
class Clock:
    """Each completed turn adds `increment` seconds, up to the `bank` that a seat starts with."""

    bank: float
    increment: float = 0

    def __post_init__(self) -> None:
        if not (1 <= self.bank <= LONGEST_BANK and 0 <= self.increment <= LONGEST_BANK):
            words = _("A clock's bank is 1 to %(most)d seconds, and its increment 0 to %(most)d.")
            raise invalid(words % {"most": LONGEST_BANK})

    def __str__(self) -> str:
        return " + ".join(in_words(part) for part in (self.bank, self.increment) if part)

    @property
    def turn_based(self) -> bool:
        """Whether players come and go during a match. Only such a clock stops for a holiday."""
        return self.bank >= 12 * HOUR

    @property
    def is_default(self) -> bool:
        return self == DEFAULT_RATED


DEFAULT_RATED = Clock(7 * DAY, 7 * DAY)
"""For a rated match whose host chose no clock, so that nobody can put a loss off for ever."""

PRESETS: dict[str, tuple[StrOrPromise, Clock]] = {
    "fast": (gettext_lazy("Fast"), Clock(3 * MINUTE, 15)),
    "steady": (gettext_lazy("Steady"), Clock(5 * MINUTE, 30)),
    "relaxed": (gettext_lazy("Relaxed"), Clock(10 * MINUTE, MINUTE)),
    "daily": (gettext_lazy("A few turns a day"), Clock(2 * DAY, 6 * HOUR)),
    "slow": (gettext_lazy("A turn a day"), Clock(5 * DAY, DAY)),
}


def choices() -> list[tuple[str, str]]:
    return [(key, label(name, clock)) for key, (name, clock) in PRESETS.items()]


def label(name: StrOrPromise, clock: Clock) -> str:
    return _("%(name)s: %(clock)s") % {"name": name, "clock": clock}


def in_words(seconds: float) -> str:
    if seconds and not seconds % DAY:
        days = int(seconds // DAY)
        return ngettext("%d day", "%d days", days) % days
    if seconds and not seconds % HOUR:
        return _("%d h") % (seconds // HOUR)
    if seconds and not seconds % MINUTE:
        return _("%d min") % (seconds // MINUTE)
    return _("%g s") % seconds


def roughly(seconds: float) -> str:
    """Rounded down, so that nobody is promised time that they lack."""
    unit = next((unit for unit in (DAY, HOUR, MINUTE) if seconds >= 2 * unit), 1)
    return in_words(seconds // unit * unit)
