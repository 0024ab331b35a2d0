"""Reports and sanctions are decided on the staff's own pages. Here they can only be read."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import StaffAct
from config.admin.games import BY_PLAYER, OnceOver
from config.admin.records import Records
from config.admin.staff_site import site
from games.models import Quote, Report


class AboutOthers(Records):
    """Staff do not learn who reported them."""

    search_fields = BY_PLAYER

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).exclude(player=request.user)


@admin.register(Quote, site=site)
class Quotes(OnceOver):
    list_display = ("id", "report", "match", "player", "text", "reported")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).exclude(report__player=request.user)


site.register(StaffAct, AboutOthers, list_display=("id", "player", "action", "by", "at", "until"))
site.register(
    Report,
    AboutOthers,
    list_display=("id", "player", "reason", "reporter", "created_at"),
    hidden=("note", "note_once_closed"),  # It may tell of a match that is being played.
)
