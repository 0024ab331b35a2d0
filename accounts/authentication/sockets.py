"""Who is behind a WebSocket, and whether their browser was sent by another site."""

from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

from channels.auth import get_user
from channels.db import database_sync_to_async
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils import translation

from accounts import languages
from accounts.authentication import tokens
from accounts.lib.client_address import Application
from accounts.models import Token
from accounts.moderation import restrictions

Scope = dict[str, Any]


def identify(inner: Any) -> Application:
    """Turns away other origins at the handshake, and gives the rest their session."""
    sessions = import_module(settings.SESSION_ENGINE).SessionStore
    denied: Application = WebsocketDenier.as_asgi()

    async def application(scope: Scope, receive: Any, send: Any) -> None:
        ours = from_this_site(_header(scope, b"host"), _header(scope, b"origin"))
        # Channels' middleware would look for a changed session in each message that is sent.
        session = sessions(_cookies(scope).get(settings.SESSION_COOKIE_NAME))
        with translation.override(_language_of(scope)):
            await (inner if ours else denied)(scope | {"session": session}, receive, send)

    return application


async def caller_of(scope: Any) -> tuple[int | None, Token | None, str]:
    """The player, their token unless they came with a cookie, and their language."""
    asked_in = translation.get_language()
    if header := _header(scope, b"authorization"):
        token = await database_sync_to_async(tokens.recognise)(header)
        return token.player_id, token, asked_in
    user = await get_user(scope)
    suspension = database_sync_to_async(restrictions.suspension_behind)
    if user.pk is None and (error := await suspension(scope["session"])):
        raise error
    return user.pk, None, languages.chosen_by(user) or asked_in


def from_this_site(host: str, origin: str) -> bool:
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    # Browsers always name an origin. Programs need not, and carry nobody's cookies but their own.
    if not origin or origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    try:
        return urlsplit(origin).netloc.lower() == host.lower()
    except ValueError:
        return False


def _language_of(scope: Scope) -> str:
    """The one that a page would be in, for the same browser when signed out."""
    request = HttpRequest()
    request.COOKIES = {} if _header(scope, b"authorization") else _cookies(scope)
    request.META["HTTP_ACCEPT_LANGUAGE"] = _header(scope, b"accept-language")
    return translation.get_language_from_request(request)


def _cookies(scope: Scope) -> dict[str, str]:
    return parse_cookie(_header(scope, b"cookie"))


def _header(scope: Scope, name: bytes) -> str:
    return str(dict(scope["headers"]).get(name, b"").decode("latin-1"))
