"""The buttons by which a player enters a competition, leaves it and checks in."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.models import Player
from leaderboards.competitions import access, entries


@require_POST
def act(request: HttpRequest, kind: str, slug: str, action: str) -> HttpResponse:
    competition, player = access.find(kind, slug), request.user
    if not isinstance(player, Player):
        return redirect_to_login(competition.get_absolute_url())
    match action:
        case "join":
            entries.join(competition, player, request.POST.get("team", ""))
        case "leave":
            entries.leave(competition, player)
        case "check-in":
            entries.check_in(competition, player)
    return redirect(competition)
