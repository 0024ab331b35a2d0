"""A suspended player's session tells them why, and opens little but their data and a reset."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from accounts.branding import pages
from accounts.lib.errors import OUTAGES, RequestError
from accounts.moderation import restrictions
from config.api.problems import problem

OPEN = ("my-data", "download-my-data", "delete-account", "language", *pages.TITLES)
RESET = "account_reset_password"
"""How the name of each step of a password reset begins."""


class SuspensionMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        if not (error := _suspension(request)):
            return None
        if request.path.startswith("/api/"):
            return problem(error)
        if request.method == "POST" and request.path == reverse("account_logout"):
            request.session.flush()
            return redirect("home")
        if request.resolver_match and (request.resolver_match.url_name or "").startswith(RESET):
            return None
        if request.path in map(reverse, OPEN):
            with suppress(*OUTAGES):
                _admit(request)
                return None
        return render(request, "accounts/suspended.html", {"error": error}, status=403)


def _suspension(request: HttpRequest) -> RequestError | None:
    if request.session.session_key and request.path != "/healthz":
        with suppress(*OUTAGES):  # The view will say so.
            if not request.user.is_authenticated:
                return restrictions.suspension_behind(request.session)
    return None


def _admit(request: HttpRequest) -> None:
    if player := restrictions.account_behind(request):
        request.user = player
    else:
        request.session.flush()
