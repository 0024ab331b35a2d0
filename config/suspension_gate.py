"""A suspended player's session is kept for their return. Until then it only tells them why."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from accounts import standing
from accounts.refusal import OUTAGES, Refusal
from config.api.problems import problem


class SuspensionGate(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        if not (refusal := _suspension(request)):
            return None
        if request.path.startswith("/api/"):
            return problem(refusal)
        if request.method == "POST" and request.path == reverse("account_logout"):
            request.session.flush()
            return redirect("home")
        context = {"refusal": refusal, "signed_in": True}
        return render(request, "accounts/suspended.html", context, status=refusal.status)


def _suspension(request: HttpRequest) -> Refusal | None:
    if request.session.session_key and request.path != "/healthz":
        with suppress(*OUTAGES):  # The view will say so.
            if not request.user.is_authenticated:
                return standing.suspension_behind(request.session)
    return None
