"""The pages of quick play."""

import math
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.authentication import caller
from accounts.lib.errors import invalid
from games.boards.registry import BOARDS
from games.clocks import pace
from games.forms import QuickPlayForm
from games.matchmaking import quick_play
from games.matchmaking.quick_play import Search


def waiting_now() -> list[dict[str, Any]]:
    """For the lobby: where one more player would find company."""
    wanted = quick_play.present().values_list("game", "pace").distinct().order_by("game", "pace")
    return [{"board": BOARDS[g], "pace": p, "name": pace.PRESETS[p][0]} for g, p in wanted]


@login_required
@never_cache
@require_http_methods(["GET", "POST"])
def page(request: HttpRequest) -> HttpResponse:
    player = caller(request)
    if request.method == "POST":
        if not (form := QuickPlayForm(request.POST)).is_valid():
            raise invalid(_("Choose a game and a pace from the lists."))
        quick_play.begin(player, form.cleaned_data["game"], form.cleaned_data["pace"])
        return redirect("quick-play")
    search = quick_play.current(player)
    if not search or search.seeker.match_id:
        return redirect(_next_url(search))
    name, clock = pace.PRESETS[search.seeker.pace]
    context = {"search": search, "board": BOARDS[search.seeker.game], "pace": name, "clock": clock}
    return render(request, "games/matchmaking/quick_play.html", context)


@login_required
@require_POST
def wait(request: HttpRequest) -> HttpResponse:
    """What the waiting page asks every two seconds, and tells as it closes."""
    if "away" in request.POST:
        quick_play.step_away(caller(request))
        return HttpResponse(status=204)
    search = quick_play.wait(caller(request))
    if not search or search.seeker.match_id:
        return JsonResponse({"go": _next_url(search)})
    return JsonResponse(
        {
            "search": f"{search.seeker.game} {search.seeker.pace}",
            "present": 1 + search.company,
            "status": _status(search),
            "bots": search.bots_offered,
        }
    )


wait.repeatable = True  # type: ignore[attr-defined]  # See config/middleware/idempotency.py.


@login_required
@require_POST
def with_bots(request: HttpRequest) -> HttpResponse:
    return redirect(_next_url(quick_play.wait(caller(request), with_bots=True)))


@login_required
@require_POST
def cancel(request: HttpRequest) -> HttpResponse:
    match_id = quick_play.cancel(caller(request))
    return redirect("match", match_id) if match_id else redirect("lobby")


def _status(search: Search) -> str:
    if minutes := math.ceil(search.held_for.total_seconds() / pace.MINUTE):
        words = _("You have left several matches as they began, so this search starts in %s.")
        return words % pace.in_words(minutes * pace.MINUTE)
    free = search.seats - 1 - search.company
    return ngettext("Looking for %d more player…", "Looking for %d more players…", free) % free


def _next_url(search: Search | None) -> str:
    if search and search.seeker.match_id:
        return reverse("match", args=[search.seeker.match_id])
    return reverse("quick-play" if search else "lobby")
