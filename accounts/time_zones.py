"""Pages show times in their reader's zone: the one on the account, or else the browser's."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from urllib.parse import unquote
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.lib.errors import OUTAGES
from accounts.models import Player


@cache
def names() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def choices() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(names())]


def of(player: Player) -> ZoneInfo:
    return ZoneInfo(player.time_zone if player.time_zone in names() else "UTC")


def middleware(
    respond: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def in_readers_zone(request: HttpRequest) -> HttpResponse:
        if request.path.startswith(("/api/", "/healthz")):
            return respond(request)
        with timezone.override(_zone_of(request)):
            return respond(request)

    return in_readers_zone


def _zone_of(request: HttpRequest) -> str:
    browsers = unquote(request.COOKIES.get("zone", ""))
    with suppress(*OUTAGES):  # The view will say so, if it needs the database too.
        if isinstance(player := request.user, Player):
            if not player.time_zone and browsers in names():
                player.time_zone = browsers
                player.save(update_fields=["time_zone"])
            if player.time_zone in names():
                return player.time_zone
    return browsers if browsers in names() else "UTC"
