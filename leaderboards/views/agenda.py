"""A player's private calendar, and what a match did to the standings."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import languages
from accounts.authentication import asker, caller
from accounts.lib.errors import RequestError
from games.play import queries
from leaderboards.agenda import effects
from leaderboards.agenda.models import PrivateCalendar, new_token
from leaderboards.competitions.models import Entry, Fixture
from leaderboards.files import private_calendar
from leaderboards.views.files import DOWNLOADS


@login_required
@never_cache
@require_http_methods(["GET", "POST"])
def calendar_page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        PrivateCalendar.objects.update_or_create({"token": new_token()}, player=caller(request))
        messages.success(request, _("Your calendar has a new address. The old one has stopped."))
        return redirect("my-calendar")
    own, _new = PrivateCalendar.objects.get_or_create(player=caller(request))
    context = {"calendar": own, "address": request.build_absolute_uri(own.path)}
    return render(request, "leaderboards/agenda/calendar.html", context)


@never_cache
@require_safe
def calendar_feed(request: HttpRequest, secret: str) -> HttpResponse:
    DOWNLOADS.spend(asker(request))
    calendars = PrivateCalendar.objects.filter(token=secret, player__is_active=True)
    if not (own := calendars.select_related("player__presence").first()):
        raise RequestError(404, "not_found", _("There is no such calendar, or it has been reset."))
    site = request.build_absolute_uri("/").rstrip("/")
    with translation.override(languages.of(own.player, translation.get_language())):
        feed = private_calendar.feed(own.player, site)
    return HttpResponse(feed, "text/calendar; charset=utf-8")


@never_cache
@require_safe
def match_standings(request: HttpRequest, match_id: str) -> HttpResponse:
    """The part of a match's ending that says what it did to the standings."""
    queries.visible(match_id, request.user.pk)
    fixtures = Fixture.objects.filter(match=match_id).select_related("stage__competition")
    if not (fixture := fixtures.first()):
        raise RequestError(404, "not_found", _("This match is in no league or event."))
    found = effects.of(fixture) if fixture.status == Fixture.Status.COUNTED else []
    entries = Entry.objects.select_related("player").in_bulk([each.entry for each in found])
    rows = [(each, entries[each.entry]) for each in found]
    reader = request.user.pk
    context = {
        "fixture": fixture,
        "competition": fixture.stage.competition,
        "division": fixture.stage.placements.filter(division=fixture.division).first(),
        "rows": rows,
        "own": next((each for each, entry in rows if reader and entry.player_id == reader), None),
    }
    return render(request, "leaderboards/agenda/_effect.html", context)


urlpatterns = [
    path("accounts/calendar/", calendar_page, name="my-calendar"),
    path("calendars/<slug:secret>.ics", calendar_feed, name="private-calendar"),
    path("matches/<slug:match_id>/standings/", match_standings, name="match-standings"),
]
