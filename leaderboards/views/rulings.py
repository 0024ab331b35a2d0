"""The public record of rulings, and the button that asks for a substitute."""

from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Player
from leaderboards.competitions import access
from leaderboards.rulings import record, substitutes
from leaderboards.rulings.models import Ruling
from leaderboards.rulings.wording import concerned, sentence_at


@require_safe
def of_match(request: HttpRequest, match_id: str) -> HttpResponse:
    match, rulings = record.of_match(match_id, request.user, request.GET.get("invitation", ""))
    return _record(request, rulings, match=match)


@require_safe
def of_competition(request: HttpRequest, kind: str, slug: str) -> HttpResponse:
    competition = access.find(kind, slug)
    rulings = record.of_competition(competition, request.user)
    return _record(request, rulings, competition=competition)


@require_POST
def ask_for_substitute(request: HttpRequest, match_id: str) -> HttpResponse:
    if not isinstance(request.user, Player):
        return redirect_to_login(reverse("match", args=[match_id]))
    substitutes.request(match_id, request.user, "take-back" not in request.POST)
    return redirect("match", match_id)


def _record(request: HttpRequest, rulings: QuerySet[Ruling], **subject: object) -> HttpResponse:
    page = Paginator(rulings, 50).get_page(request.GET.get("page"))
    rows = [(r, sentence_at(r, people), people) for r, people in concerned(list(page)).items()]
    context = {"page": page, "rulings": rows}
    return render(request, "leaderboards/rulings/record.html", context | subject)


urls = [
    path("matches/<slug:match_id>/rulings/", of_match, name="match-rulings"),
    path(
        "matches/<slug:match_id>/substitute-request/", ask_for_substitute, name="substitute-request"
    ),
    path("<kind:kind>/<slug:slug>/rulings/", of_competition, name="competition-rulings"),
]
