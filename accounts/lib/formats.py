"""Dates and numbers for people, where Django's own formats have none that fits."""

from datetime import datetime

from django.utils import dateformat
from django.utils.formats import number_format
from django.utils.translation import pgettext_lazy

_DATES = {
    # Translators: Django's letters for "Thu 31 Dec, 19:30 CET". Keep them, and order and punctuate.
    "soon": pgettext_lazy("date format", "D j M, H:i T"),
    # Translators: Django's letters for "31 Dec 2026, 19:30 CET".
    "moment": pgettext_lazy("date format", "j M Y, H:i T"),
    # Translators: Django's letters for "31 December 2026, 19:30 CET".
    "long moment": pgettext_lazy("date format", "j F Y, H:i T"),
    # Translators: Django's letters for "31 Dec 2026".
    "day": pgettext_lazy("date format", "j M Y"),
    # Translators: Django's letters for "31 December 2026".
    "long day": pgettext_lazy("date format", "j F Y"),
}


def dated(moment: datetime | None, style: str) -> str:
    return dateformat.format(moment, str(_DATES[style])) if moment else ""


def decimal(number: float) -> str:
    """With no more decimals than it needs, after the language's point or comma."""
    return number_format(f"{number:g}")
