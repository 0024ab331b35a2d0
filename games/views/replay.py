"""The replay of a finished match, the forms for studying it, and its picture."""

from typing import Any
from urllib.parse import urlencode

import msgspec
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.authentication import asker, guests
from accounts.lib.errors import RequestError, invalid
from games import limits
from games.boards.registry import BOARDS
from games.bots.registry import can_play
from games.forms import AnalysisForm, BranchForm
from games.history import pictures, replays
from games.jobs import analysis
from games.play import queries, writer
from games.play.envelope import envelope
from games.views.link_previews import preview

PICTURE_SECONDS = 3600
"""How long a browser keeps one. A ruling may yet change who won."""


@require_safe
@never_cache
def page(request: HttpRequest, match_id: str) -> HttpResponse:
    invitation = request.GET.get("invitation", "")
    match, seats = replays.finished(match_id, request.user.pk, invitation)
    limits.REPLAY_READS.spend(asker(request))
    ending = envelope(match.snapshot(seats), request.user.pk)
    story = {
        "ending": msgspec.structs.replace(ending, view=None),
        "timeline": replays.timeline(match),
    }
    named = [seat for seat in seats if str(seat.number) == request.GET.get("analysis")]
    people = [seat for seat in seats if seat.player_id]
    studied = next(iter(named), None) or queries.seat_of(seats, request.user.pk) or people[0]
    options = msgspec.convert(match.options, match.rules.options_type)
    invited = queries.invites(match, invitation)
    context = {
        "match": match,
        "seats": seats,
        "board": BOARDS[match.game],
        "query": f"?{urlencode({'invitation': invitation})}" if invited else "",
        "studied": studied,
        "may_analyse": analysis.is_offered(match.game),
        "may_branch": can_play(match.game, options),
        "analysis": msgspec.to_builtins(analysis.report(studied)),
        "story": msgspec.to_builtins(story),
        "preview": preview(request, match, seats),
    }
    return render(request, "games/replay.html", context)


@require_POST
def analyse(request: HttpRequest, match_id: str) -> HttpResponse:
    """As a guest if need be. It leads to the replay, where the analysis shows as it is made."""
    invitation, number = (
        request.GET.get("invitation", ""),
        _read(AnalysisForm(request.POST))["seat"],
    )
    seat = analysis.require_seat(match_id, request.user.pk, number, invitation)
    player = guests.player_of(request)
    try:
        analysis.ask(seat, player)
    except RequestError as error:
        messages.error(request, error.detail)
    query = {"analysis": seat.number, "eyes": seat.number, "invitation": invitation or None}
    given = {name: value for name, value in query.items() if value is not None}
    return redirect(f"{reverse('replay', args=[match_id])}?{urlencode(given)}")


@require_POST
def branch(request: HttpRequest, match_id: str) -> HttpResponse:
    invitation, asked = request.GET.get("invitation", ""), _read(BranchForm(request.POST))
    replays.to_study(match_id, request.user.pk, invitation)  # Refuses before any guest is made.
    limits.REPLAY_READS.spend(asker(request))
    player = guests.player_of(request)
    return redirect(writer.branch(match_id, player, asked["move"], asked["seat"], "", invitation))


def _read(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise invalid(_("Give “%s” as a whole number.") % next(iter(form.errors)))
    return form.cleaned_data


@require_safe
def picture(request: HttpRequest, match_id: str) -> HttpResponse:
    match, seats = replays.finished(match_id, request.user.pk, request.GET.get("invitation", ""))
    response = HttpResponse(pictures.png(match, seats, asker(request)), content_type="image/png")
    audience = "private" if match.private else "public"
    patch_cache_control(response, max_age=PICTURE_SECONDS, **{audience: True})
    return response
