"""Inviting a player to a table, from the table or from their profile, and their answer."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.authentication import caller, guests
from accounts.forms import NameForm
from accounts.lib.errors import RequestError
from accounts.models import Player
from accounts.social import blocking, friends, presence
from games.boards.registry import BOARDS
from games.matchmaking import invitations
from games.models import Match, Seat, Status
from games.play import queries, writer

SUGGESTED = 8


@login_required(redirect_field_name=None)
@require_POST
def invite(request: HttpRequest, match_id: str) -> HttpResponse:
    queries.visible(match_id, request.user.pk)
    invite_by_name(request, match_id, request.POST.get("name", ""))
    return redirect("match", match_id)


def invite_by_name(request: HttpRequest, match_id: str, name: str) -> None:
    """The table's page then says how it went."""
    if not (form := NameForm({"name": name})).is_valid():
        messages.error(request, str(form.errors["name"][0]))
        return
    try:
        invitations.invite(match_id, caller(request), form.player)
        messages.success(request, _("You have invited %s.") % form.player)
    except RequestError as error:
        messages.error(request, error.detail)


@login_required(redirect_field_name=None)
@require_POST
def accept(request: HttpRequest, match_id: str) -> HttpResponse:
    writer.join(match_id, caller(request), invitations.key_for(match_id, caller(request)))
    return redirect("match", match_id)


@login_required(redirect_field_name=None)
@require_POST
def decline(request: HttpRequest, match_id: str) -> HttpResponse:
    invitations.decline(match_id, caller(request))
    return redirect("inbox")


@login_required
@require_safe
def choose_table(request: HttpRequest, name: str) -> HttpResponse:
    player, other = caller(request), get_object_or_404(Player.named(name))
    guests.require_member(player)
    blocking.require_approachable(player, other)
    tables = queries.unfinished_of(player).filter(status=Status.OPEN, held_at=None)
    tables = tables.exclude(seats__player=other)
    rows = [{"match": m, "board": BOARDS[m.game], "seats": m.seats.all()} for m in tables[:20]]
    context = {"other": other, "tables": rows}
    return render(request, "games/matchmaking/choose_table.html", context)


def panel(request: HttpRequest, match: Match, seats: list[Seat]) -> dict[str, Any] | None:
    """What the waiting room offers someone who is seated in it."""
    reader = request.user
    if match.status != Status.OPEN or not isinstance(reader, Player) or reader.is_guest:
        return None
    if not queries.is_seated(seats, reader.pk):
        return None
    invited = list(match.invited.select_related("player").order_by("pk"))
    asked = {each.player_id for each in invited} | {seat.player_id for seat in seats}
    mates = Player.objects.filter(pk__in=set(friends.ids_of(reader)) - asked, is_active=True)
    online = set(presence.online(reader) & mates)
    suggested = sorted(mates.order_by(Lower("username")), key=lambda mate: mate not in online)
    return {"invited": invited, "friends": suggested[:SUGGESTED], "online": online}
