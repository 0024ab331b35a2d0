"""The chat page of a league or an event."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.authentication import caller
from games import limits
from games.chat.rooms import Access
from games.views.chat import urls
from leaderboards.competitions import access, chat


@login_required
@require_safe
@never_cache
def page(request: HttpRequest, kind: str, slug: str) -> HttpResponse:
    competition = access.find(kind, slug)
    context = {
        "competition": competition,
        "room": chat.access(competition, caller(request).pk).room,
        "may_run": access.may_run(competition, request.user),
        "chat_length": limits.CHAT_LENGTH,
    }
    return render(request, "leaderboards/competitions/chat.html", context)


def _find(request: HttpRequest, kind: str, slug: str) -> Access:
    return chat.access(access.find(kind, slug), caller(request).pk)


_ADDRESS = "<kind:kind>/<slug:slug>/chat/"
urlpatterns = [path(_ADDRESS, page, name="competition-chat"), *urls(_ADDRESS, "chat", _find)]
