"""The pages beside a room of any kind: who is in it, and reporting a line."""

from collections.abc import Callable, Iterable

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import URLPattern, path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.authentication import caller, guests
from accounts.models import Player
from games.chat import match_chat, rooms
from games.chat.rooms import Access
from games.models import Seat
from games.moderation import evidence
from games.views import reports

PEOPLE_SHOWN = 50

Finder = Callable[..., Access]
"""Takes the request and the parameters of a room's address."""


def urls(address: str, name: str, find: Finder) -> list[URLPattern]:
    """For one kind of room, whose page is at `address`."""
    return [
        path(f"{address}people/", people, {"find": find}, name=f"{name}-people"),
        path(f"{address}report/", choose_line, {"find": find}, name=f"{name}-report"),
        path(f"{address}report/<int:number>/", report, {"find": find}, name=f"{name}-report-line"),
    ]


def of_match(request: HttpRequest, match_id: str) -> Access:
    return match_chat.find(match_id, request.user.pk, request.GET.get("invitation", ""))


@login_required
@require_safe
@never_cache
def people(request: HttpRequest, find: Finder, **where: str) -> HttpResponse:
    """Those at its table and those who spoke last, each with a way to mute or block them."""
    reader, access = caller(request), find(request, **where)
    seated = Seat.objects.filter(match=access.room.pk).values_list("player", flat=True)
    latest = access.lines.order_by("-number").values_list("player", flat=True)[: 10 * rooms.BACKLOG]
    everyone: Iterable[int] = dict.fromkeys([*seated, *latest])
    ids = [each for each in everyone if each not in (None, reader.pk)][:PEOPLE_SHOWN]
    players = Player.objects.filter(deleted_at=None).in_bulk(ids)
    avoided = {each.other_id: each for each in reader.avoidances.filter(other__in=ids)}
    context = {
        "people": [(players[each], avoided.get(each)) for each in ids if each in players],
        "room": access.room,
    }
    return render(request, "games/chat/_speakers.html", context)


@login_required
@require_safe
def choose_line(request: HttpRequest, find: Finder, **where: str) -> HttpResponse:
    guests.require_member(caller(request))
    access = find(request, **where)
    lines = evidence.accusable(access).order_by("-number")
    page = Paginator(lines, rooms.BACKLOG).get_page(request.GET.get("page"))
    return render(request, "games/moderation/choose_line.html", {"page": page, "room": access.room})


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, find: Finder, number: int, **where: str) -> HttpResponse:
    access = find(request, **where)
    line = get_object_or_404(evidence.accusable(access), number=number)
    assert line.player
    return reports.form_page(request, line.player, evidence.around(access, line), line)
