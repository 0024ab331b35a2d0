"""The people at a table and in its chat, each with a way to mute or block them."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.authentication import caller
from accounts.models import Player
from games import chat
from games.play import queries
from games.views.match import address

SHOWN = 50


@login_required
@require_safe
@never_cache
def listing(request: HttpRequest, match_id: str) -> HttpResponse:
    reader, invitation = caller(request), request.GET.get("invitation", "")
    match, seats = queries.visible(match_id, reader.pk, invitation)
    heard = match.chat.filter(room__in=chat.rooms_of(match.snapshot(seats), reader.pk))
    latest = heard.order_by("-number").values_list("player", flat=True)[: 10 * chat.BACKLOG]
    everyone = dict.fromkeys([*(seat.player_id for seat in seats), *latest])
    ids = [each for each in everyone if each not in (None, reader.pk)][:SHOWN]
    players = Player.objects.filter(deleted_at=None).in_bulk(ids)
    avoided = {each.other_id: each for each in reader.avoidances.filter(other__in=ids)}
    context = {
        "people": [(players[each], avoided.get(each)) for each in ids if each in players],
        "back": address(match_id, invitation),
    }
    return render(request, "games/matchmaking/_speakers.html", context)
