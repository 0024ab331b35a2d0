from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from config.admin.games import BY_MATCH, BY_PLAYER
from config.admin.records import Records
from config.admin.staff_site import site
from leaderboards import models


@admin.register(models.Competition, site=site)
class Competitions(Records):
    list_display = ("name", "kind", "slug", "game", "status", "founder", "see_also")
    list_filter = ("kind", "status")
    search_fields = ("name__iregex", "slug__icontains")
    editable = ("name", "description")

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return ["see_also", *super().get_fields(request, obj)]

    @admin.display(description=_("See also"))
    def see_also(self, competition: models.Competition) -> str:
        where = [competition.kind, competition.slug]
        entries = reverse("admin:leaderboards_entry_changelist")
        links = [
            (reverse("console", args=where), _("Console")),
            (reverse("console-entrants", args=where), _("Entrants")),
            (f"{entries}?competition__exact={competition.pk}", _("Entry records")),
        ]
        return format_html_join(" · ", '<a href="{}">{}</a>', links)


site.register(
    models.Entry,
    list_display=("id", "competition", "player", "state"),
    search_fields=(*BY_PLAYER, "competition__name__iregex", "competition__slug__iexact"),
    linked_by=("competition",),
)
site.register(models.Stage, list_display=("id", "competition", "number", "finished_at"))
site.register(models.Fixture, list_display=("id", "match", "division"), search_fields=BY_MATCH)
site.register(
    models.Rating,
    list_display=("player", "game", "board", "shown", "matches"),
    search_fields=BY_PLAYER,
)
site.register(
    models.RatingChange,
    list_display=("id", "match", "seat", "before", "after"),
    search_fields=BY_MATCH,
)
site.register(
    models.DailyResult,
    list_display=("player", "deal", "board", "percentile"),
    search_fields=BY_PLAYER,
)
site.register(
    models.DailyStanding,
    list_display=("player", "game", "board", "mean", "matches"),
    search_fields=BY_PLAYER,
)
site.register(
    models.Totals, list_display=("id", "player", "game", "seats"), search_fields=BY_PLAYER
)
site.register([models.Draw, models.PendingRecount, models.Placement])
site.register(models.CalendarRevision)
site.register(models.Draft)
site.register(
    models.Announcement, list_display=("id", "competition", "by", "at"), editable=("text",)
)
