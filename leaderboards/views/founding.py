"""The page on which a league or an event is founded."""

from collections.abc import Callable

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.authentication import caller, guests
from accounts.lib.errors import RequestError
from leaderboards.competitions.models import Competition
from leaderboards.views.competition_form import CompetitionForm


def founding_page(
    questions: type[CompetitionForm], found: Callable[..., Competition], folder: str
) -> Callable[[HttpRequest], HttpResponse]:
    @login_required
    @require_http_methods(["GET", "POST"])
    def page(request: HttpRequest) -> HttpResponse:
        guests.require_member(caller(request))
        form = questions(request.POST if request.method == "POST" else None)
        if form.is_valid():
            try:
                return redirect(found(caller(request), **form.terms()))
            except RequestError as error:
                form.add_error(None, error.detail)
        status = 400 if form.errors else 200
        return render(request, f"leaderboards/{folder}/new.html", {"form": form}, status=status)

    return page
