"""The page of a match, and the forms on it."""

from collections.abc import Callable
from functools import wraps
from urllib.parse import urlencode

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Player
from games import finding, limits, play
from games.boards.registry import BOARDS
from games.web.forms import level_choices
from games.web.previews import preview

Action = Callable[[HttpRequest, str, Player], HttpResponse]


@require_safe
@never_cache
def page(request: HttpRequest, match_id: str) -> HttpResponse:
    invitation = request.GET.get("invitation", "")
    match, seats = finding.visible(match_id, request.user.pk, invitation)
    invited = finding.is_seated(seats, request.user.pk) or finding.invites(match, invitation)
    invitation = match.invitation if invited and match.by_invitation else ""
    context = {
        "match": match,
        "board": BOARDS[match.game],
        "invitation": invitation,
        "invitation_link": request.build_absolute_uri(_address(match_id, invitation)),
        "may_join": invited or not match.by_invitation,
        "chat_length": limits.CHAT_LENGTH,
        "preview": preview(request, match, seats),
        "levels": level_choices(match.game),
    }
    return render(request, "games/match.html", context)


def _action(act: Action) -> Callable[..., HttpResponse]:
    """A form on the match page. Someone who must sign in first comes back to the table."""

    @require_POST
    @wraps(act)
    def view(request: HttpRequest, match_id: str) -> HttpResponse:
        if not isinstance(request.user, Player):
            return redirect_to_login(_address(match_id, request.POST.get("invitation", "")))
        return act(request, match_id, request.user)

    return view


@_action
def join(request: HttpRequest, match_id: str, player: Player) -> HttpResponse:
    play.join(match_id, player, request.POST.get("invitation", ""))
    return redirect("match", match_id)


@_action
def add_bot(request: HttpRequest, match_id: str, player: Player) -> HttpResponse:
    play.add_bot(match_id, player, request.POST.get("level", "normal"))
    return redirect("match", match_id)


@_action
def leave(request: HttpRequest, match_id: str, player: Player) -> HttpResponse:
    play.leave(match_id, player)
    return redirect("lobby")


@_action
def resign(request: HttpRequest, match_id: str, player: Player) -> HttpResponse:
    play.resign(match_id, player)
    return redirect("match", match_id)


@_action
def come_back(request: HttpRequest, match_id: str, player: Player) -> HttpResponse:
    play.come_back(match_id, player)
    return redirect("match", match_id)


@_action
def rematch(request: HttpRequest, match_id: str, player: Player) -> HttpResponse:
    return redirect(play.rematch(match_id, player))


def _address(match_id: str, invitation: str) -> str:
    query = f"?{urlencode({'invitation': invitation})}" if invitation else ""
    return reverse("match", args=[match_id]) + query
