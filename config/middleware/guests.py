"""The routes that are open to a guest. Any other that changes something is shut, new ones too."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from accounts.authentication import guests
from accounts.lib.errors import OUTAGES, RequestError, unavailable
from accounts.models import Player
from config.api.problems import problem
from config.middleware.errors import error_response

AS_ANONYMOUS = (
    "/accounts/signup/",
    "/accounts/login/",
    "/accounts/through/",
    "/accounts/inactive/",
    "/accounts/password/reset/",
    "/accounts/confirm-email/",
    "/accounts/security/authenticate/",
    "/accounts/security/webauthn/login/",
    "/accounts/unsubscribe/",
    "/staff/first/",
)

OPEN = (
    "/accounts/logout/",
    "/accounts/settings/",
    "/accounts/language/",
    "/accounts/data/",
    # `play` and `chat` keep a guest to tables of their own, on sockets as well.
    "/games/",
    "/matches/",
    "/api/v1/games/",
    "/api/v1/matches/",
)

OPEN_BY_NAME = ("real-table",)
"""A result slip's key needs no account at all."""


class GuestMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        reading = request.method in ("GET", "HEAD", "OPTIONS")
        if request.path == "/healthz" or (reading and request.path.startswith("/api/")):
            return None
        try:
            if not (isinstance(guest := request.user, Player) and guest.is_guest):
                return None
            guests.note_visit(request, guest)
        except OUTAGES as error:  # Django shows middleware only what a view raises.
            return error_response(request, unavailable(error), personal=False)
        if request.path.startswith(AS_ANONYMOUS):
            request.user, request.guest = AnonymousUser(), guest  # type: ignore[attr-defined]
            return None
        if request.path.startswith(OPEN) or (reading and not request.path.startswith("/accounts/")):
            return None
        if request.resolver_match and request.resolver_match.url_name in OPEN_BY_NAME:
            return None
        if request.path.startswith("/api/"):
            return problem(guests.members_only())
        return to_sign_up(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """A page leads to signing up or in, in place of the error."""
        return (
            to_sign_up(request)
            if isinstance(error, RequestError) and error.code == "guest"
            else None
        )


def to_sign_up(request: HttpRequest) -> HttpResponse:
    """And then back to the page that was asked for, or that held the form."""
    messages.info(request, guests.members_only().detail)
    then = request.get_full_path()
    if request.method == "POST":
        then = request.headers.get("Referer", reverse("home"))  # allauth follows none elsewhere.
    return redirect_to_login(then, guests.way_in(request))
