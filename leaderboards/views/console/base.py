"""What every page of the console does first and last."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.lib.errors import RequestError
from accounts.models import Player
from leaderboards.competitions import access
from leaderboards.competitions.models import Competition, Entry
from leaderboards.console import people
from leaderboards.forms import show_error

View = Callable[..., HttpResponse]


@dataclass
class Console:
    """A request by someone who may run this competition."""

    request: HttpRequest
    competition: Competition
    organiser: Player

    @property
    def action(self) -> str:
        """The button that was pressed."""
        return self.request.POST.get("action", "")

    def entry(self) -> Entry:
        """The entrant whom the form is about."""
        return people.find(self.competition, self.number("entry"))

    def number(self, field: str) -> int:
        sent = self.request.POST.get(field, "")
        return int(sent[:18]) if sent.isdecimal() else 0

    def data(self, action: str) -> Any:
        """Binds only the form that was sent, of a page's several."""
        return self.request.POST if self.action == action else None

    def page(self, name: str, /, **context: Any) -> HttpResponse:
        context["competition"] = self.competition
        return render(self.request, f"leaderboards/console/{name}.html", context)

    def redirect(self, name: str = "", message: str = "") -> HttpResponse:
        """Redirects to that page of the console, or else back to this one."""
        if message:
            messages.success(self.request, message)
        where = [self.competition.kind, self.competition.slug]
        return HttpResponseRedirect(
            reverse(name, args=where) if name else self.request.get_full_path()
        )

    @contextmanager
    def showing_errors(self, form: forms.BaseForm | None = None) -> Iterator[None]:
        """Shows an error on the form or the page, so that nobody loses their place."""
        try:
            yield
        except RequestError as error:
            if form:
                show_error(form, error)
            else:
                messages.error(self.request, error.detail)


def for_organisers(view: View) -> View:
    @never_cache
    @require_http_methods(["GET", "HEAD", "POST"])
    def guarded(request: HttpRequest, kind: str, slug: str, **more: str | int) -> HttpResponse:
        competition = access.find(kind, slug)
        if not isinstance(request.user, Player):
            return redirect_to_login(request.path)
        access.require_organiser(competition, request.user)
        return view(Console(request, competition, request.user), **more)

    return guarded
