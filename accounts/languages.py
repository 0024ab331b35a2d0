"""Which language somebody reads: the one on their account, or else their browser's.

A browser's is its cookie, or else `Accept-Language`. Where no browser asks, as for mail, it is that
of the page which they last used.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.text import capfirst

from accounts.models import Player


def choices() -> list[tuple[str, str]]:
    """Each under its own name, for somebody who cannot read the page."""
    return [(code, _own_name(code)) for code, _name in settings.LANGUAGES]


def chosen_by(reader: object) -> str:
    """Empty unless it is an account with a language that the site still has."""
    return _offered(reader.language) if isinstance(reader, Player) else ""


def in_cookie(request: HttpRequest) -> str:
    return _offered(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, ""))


def asked_for(request: HttpRequest) -> str:
    """By `Accept-Language` alone."""
    bare = HttpRequest()
    bare.META = request.META
    return translation.get_language_from_request(bare)


def of(player: Player, otherwise: str | None = None) -> str:
    """For what is written while they are away. Load their `presence` with them."""
    if chosen := chosen_by(player):
        return chosen
    last = _offered(player.presence.language) if hasattr(player, "presence") else ""
    return last or otherwise or settings.LANGUAGE_CODE


def choose(language: str, player: Player | None, response: HttpResponse) -> None:
    """Empty leaves it to the browser. The cookie is for the pages that they see signed out."""
    if player:
        Player.objects.filter(pk=player.pk, deleted_at=None).update(language=language)
    if not language:
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
        return
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=365 * 24 * 3600,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _offered(code: str) -> str:
    return code if code in dict(settings.LANGUAGES) else ""


def _own_name(code: str) -> str:
    plain = "en" if code == settings.LANGUAGE_CODE else code  # No need to say "British".
    return str(capfirst(translation.get_language_info(plain)["name_local"]))
