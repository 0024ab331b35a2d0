"""REST framework’s classes: who is calling the API, and how often."""

from typing import TYPE_CHECKING

from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from accounts.authentication import scopes, tokens
from accounts.lib import rate_limits
from accounts.models import Player, Token

if TYPE_CHECKING:
    from rest_framework.views import APIView


class BearerAuthentication(BaseAuthentication):
    """Scopes are checked here and not as a permission, which a view could replace by mistake."""

    def authenticate(self, request: Request) -> tuple[Player, Token] | None:
        if header := request.headers.get("Authorization"):
            token = tokens.recognise(header)
            view, method = (request.parser_context or {})["view"], request.method or ""
            # A view for both players and organisers checks which of them the token can be.
            organises = getattr(view, "organisers_scope", None) in token.scopes
            if method in view.allowed_methods and not organises:  # Any other method gets 405.
                scopes.require(token.scopes, scopes.needed(view, method))
            return token.player, token
        return None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class RequestThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: "APIView") -> bool:
        rate_limits.spend_request(request.user.pk, request.META.get("REMOTE_ADDR", ""))
        return True
