"""The pages of quick play."""

import math
from contextlib import suppress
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
from accounts.lib.errors import RequestError, invalid
from games.boards.registry import BOARDS
from games.clocks import pace
from games.forms import QuickPlayForm, SeekForm
from games.matchmaking import quick_play
from games.matchmaking.quick_play import Search
from games.models import Seek

SEEKS_SHOWN = 60


def waiting_now() -> list[dict[str, Any]]:
    """For the lobby: where one more player would find company."""
    people = quick_play.present().filter(expires_at=None, player__is_bot=False)
    live = people.values_list("game", "bank", "increment")
    wanted = {(game, pace.Clock(*clock)) for game, *clock in live.distinct()}
    return [
        {"board": board, "pace": preset, "name": name}
        for game, board in BOARDS.items()
        for preset, (name, clock) in pace.PRESETS.items()
        if (game, clock) in wanted
    ]


def queues(reader: int | None) -> list[dict[str, Any]]:
    """For the lobby: turn-based seeks by their terms, the reader's own first."""
    found: dict[tuple[object, ...], list[Seek]] = {}
    for seek in (*quick_play.seeks_of(reader), *quick_play.open_to(reader)[:SEEKS_SHOWN]):
        found.setdefault(tuple(seek.terms.values()), []).append(seek)
    return [
        {
            "seek": first,
            "own": first.player_id == reader,
            "board": BOARDS[first.game],
            "players": [each.player for each in (first, *others)][: first.seats - 1],
            "free": max(1, first.seats - 1 - len(others)),
        }
        for first, *others in found.values()
    ]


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
    if not search or search.seek.match_id:
        return redirect(_next_url(search))
    context = {"seek": search.seek, "board": BOARDS[search.seek.game]}
    return render(request, "games/matchmaking/quick_play.html", context)


@login_required
@require_POST
def wait(request: HttpRequest) -> HttpResponse:
    """What the waiting page asks every two seconds, and tells as it closes."""
    if "away" in request.POST:
        quick_play.step_away(caller(request))
        return HttpResponse(status=204)
    search = quick_play.wait(caller(request))
    if not search or search.seek.match_id:
        return JsonResponse({"go": _next_url(search)})
    return JsonResponse(
        {
            "search": str(search.seek.pk),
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
def join(request: HttpRequest) -> HttpResponse:
    """Seeks what others in the lobby do."""
    if not (form := SeekForm(request.POST)).is_valid():
        raise invalid(_("Choose a seek from the lobby."))
    game, seats, *clock = (form.cleaned_data[name] for name in form.fields)
    return _match_or_lobby(
        quick_play.add(caller(request), game, seats, pace.Clock(*clock)).match_id
    )


@login_required
@require_POST
def cancel(request: HttpRequest, number: int | None = None) -> HttpResponse:
    """With no number, it is the seek of the waiting page. One that has ended needs no error."""
    if number is None and (search := quick_play.current(caller(request))):
        number = search.seek.pk
    with suppress(RequestError):
        return _match_or_lobby(quick_play.cancel(caller(request), number or 0))
    return redirect("lobby")


def _match_or_lobby(match_id: str | None) -> HttpResponse:
    return redirect("match", match_id) if match_id else redirect("lobby")


def _status(search: Search) -> str:
    if minutes := math.ceil(search.held_for.total_seconds() / pace.MINUTE):
        words = _("You have left several matches as they began, so this search starts in %s.")
        return words % pace.in_words(minutes * pace.MINUTE)
    free = search.seek.seats - 1 - search.company
    return ngettext("Looking for %d more player…", "Looking for %d more players…", free) % free


def _next_url(search: Search | None) -> str:
    if search and search.seek.match_id:
        return reverse("match", args=[search.seek.match_id])
    return reverse("quick-play" if search else "lobby")
