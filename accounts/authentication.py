"""Who is calling the API, and how often."""

from typing import TYPE_CHECKING

from django.http import HttpRequest
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from accounts import scopes, tokens
from accounts.lib import rate_limits
from accounts.lib.client_address import network_of
from accounts.models import Player, Token

if TYPE_CHECKING:
    from rest_framework.views import APIView


class BearerAuthentication(BaseAuthentication):
    """Scopes are checked here and not as a permission, which a view could replace by mistake."""

    def authenticate(self, request: Request) -> tuple[Player, Token] | None:
        if header := request.headers.get("Authorization"):
            token = tokens.recognise(header)
            view, method = (request.parser_context or {})["view"], request.method or ""
            if method in view.allowed_methods:  # Any other is about to get 405.
                scopes.require(token.scopes, scopes.needed(view, method))
            return token.player, token
        return None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class RequestThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: "APIView") -> bool:
        rate_limits.spend_request(request.user.pk, request.META.get("REMOTE_ADDR", ""))
        return True


def caller(request: HttpRequest) -> Player:
    """The player behind a request that was let in only because it is signed in."""
    assert isinstance(request.user, Player)
    return request.user


def asker(request: HttpRequest) -> object:
    """Whose limit a request counts against: its player's, or else its address's."""
    return request.user.pk or network_of(request.META.get("REMOTE_ADDR", ""))
