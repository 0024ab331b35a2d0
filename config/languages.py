"""The site speaks its own language, and each that has a compiled catalogue in `locale/`."""

from pathlib import Path

from django.conf import global_settings
from django.utils.translation import to_language


def on_offer(own: str, folder: Path) -> list[tuple[str, str]]:
    """Left to itself, Django would offer all that it knows, and mix its words with our English."""
    found = {to_language(file.parents[1].name) for file in folder.glob("*/LC_MESSAGES/django.mo")}
    names = dict(global_settings.LANGUAGES)
    return [(code, names.get(code, code)) for code in [own, *sorted(found - {own})]]
