"""The replay of a finished match, and its picture."""

from urllib.parse import urlencode

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.authentication import asker
from games import limits
from games.boards.registry import BOARDS
from games.history import pictures, replays
from games.jobs import analysis
from games.play import queries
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
    own = analysis.own_seat(match, seats, request.user.pk)
    invited = queries.invites(match, invitation)
    context = {
        "match": match,
        "seats": seats,
        "board": BOARDS[match.game],
        "query": f"?{urlencode({'invitation': invitation})}" if invited else "",
        "may_analyse": own is not None,
        "analysis": own and msgspec.to_builtins(analysis.report(own)),
        "story": msgspec.to_builtins(story),
        "preview": preview(request, match, seats),
    }
    return render(request, "games/replay.html", context)


@require_safe
def picture(request: HttpRequest, match_id: str) -> HttpResponse:
    match, seats = replays.finished(match_id, request.user.pk, request.GET.get("invitation", ""))
    response = HttpResponse(pictures.png(match, seats, asker(request)), content_type="image/png")
    audience = "private" if match.private else "public"
    patch_cache_control(response, max_age=PICTURE_SECONDS, **{audience: True})
    return response
