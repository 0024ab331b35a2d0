from django.urls import path

from leaderboards.views.console import (
    desk,
    discord,
    entrants,
    pairings,
    points,
    results,
    roster,
    settings,
    tables,
)
from leaderboards.views.console.base import View, for_organisers

_PAGES: list[tuple[str, View, str]] = [
    ("", tables.page, "console"),
    ("tables/", tables.live, "console-tables"),
    ("tables/<slug:match_id>/", tables.table_page, "console-table"),
    ("results/", results.page, "console-results"),
    ("pairings/", pairings.page, "console-pairings"),
    ("entrants/", entrants.page, "console-entrants"),
    ("entrants/<int:entrant>/", desk.entrant_page, "console-entrant"),
    ("print/", desk.print_page, "console-print"),
    ("points/", points.page, "console-points"),
    ("roster/", roster.page, "console-roster"),
    ("announcements/", entrants.announcements_page, "console-announcements"),
    ("discord/", discord.page, "console-discord"),
    ("settings/", settings.page, "console-settings"),
    ("cancel/", settings.cancel, "console-cancel"),
]

urlpatterns = [
    path(f"<kind:kind>/<slug:slug>/console/{route}", for_organisers(view), name=name)
    for route, view, name in _PAGES
]
