"""What anyone may download of a competition or a player."""

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.authentication import asker
from accounts.lib.errors import RequestError, invalid
from accounts.lib.rate_limits import Limit
from accounts.models import Player
from games.history import streams
from leaderboards.competitions import access
from leaderboards.files import calendar, player_matches, standings

DOWNLOADS = Limit("downloads", 60, 60, for_address=600)

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_FORMATS = {
    "csv": (standings.as_csv, "text/csv; charset=utf-8"),
    "xlsx": (standings.as_xlsx, _XLSX),
}


@require_safe
def standings_file(request: HttpRequest, kind: str, slug: str, extension: str) -> HttpResponse:
    competition, stage, name = access.find(kind, slug), None, slug
    if extension not in _FORMATS:
        raise RequestError(404, "not_found", _("Standings come as csv or xlsx."))
    if (number := _only_filter(request, "stage")) is not None:
        stage = next((s for s in competition.stages.all() if str(s.number) == number), None)
        if not stage:
            raise invalid(_("stage: There is no such season or round."))
        name = f"{slug}-{stage.number}"
    write, content_type = _FORMATS[extension]
    headers = {"Content-Disposition": f'attachment; filename="{name}-standings.{extension}"'}
    return HttpResponse(write(competition, stage), content_type, headers=headers)


@require_safe
@cache_control(no_cache=True)
def fixtures_calendar(request: HttpRequest, kind: str, slug: str) -> HttpResponse:
    competition, player = access.find(kind, slug), None
    name = _only_filter(request, "player")
    if name is not None and not (player := Player.named(name).first()):
        raise invalid(_("No player is called “%s”.") % name[:40])
    site = request.build_absolute_uri("/").rstrip("/")
    return HttpResponse(calendar.feed(competition, site, player), "text/calendar; charset=utf-8")


@require_safe
def matches_file(request: HttpRequest, name: str) -> StreamingHttpResponse:
    player = get_object_or_404(Player.named(name))
    DOWNLOADS.spend(asker(request))
    if request.GET:
        raise invalid(_("This download has no filters."))
    lines = player_matches.as_csv(player, request.build_absolute_uri("/").rstrip("/"))
    return streams.download(request, lines, f"{player}-matches.csv", "text/csv; charset=utf-8")


def _only_filter(request: HttpRequest, name: str) -> str | None:
    DOWNLOADS.spend(asker(request))
    if set(request.GET) - {name}:
        raise invalid(_("The only filter here is “%s”.") % name)
    if len(request.GET.getlist(name)) > 1:
        raise invalid(_("Give “%s” only once.") % name)
    return request.GET.get(name)


urlpatterns = [
    path("players/<str:name>/matches.csv", matches_file, name="matches-file"),
    path(
        "<kind:kind>/<slug:slug>/standings.<slug:extension>", standings_file, name="standings-file"
    ),
    path("<kind:kind>/<slug:slug>/fixtures.ics", fixtures_calendar, name="fixtures-calendar"),
]
