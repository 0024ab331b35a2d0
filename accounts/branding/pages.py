"""The four pages of text, and which of staff's texts a reader gets."""

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.models import PageText

TITLES = {
    "about": _("About"),
    "help": _("Help"),
    "privacy": _("Privacy"),
    "terms": _("Terms of use"),
}


def written(page: str, language: str) -> PageText | None:
    """In another language if need be, since the default may say what staff have taken back."""
    texts = {each.language: each for each in PageText.objects.filter(page=page).order_by("pk")}
    first = next(iter(texts.values()), None)
    return texts.get(language) or texts.get(settings.LANGUAGE_CODE) or first
