from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from accounts.authentication import caller
from accounts.lib.admin import BY_MATCH, BY_PLAYER, ReadOnlyAdmin
from accounts.lib.errors import RequestError
from leaderboards import models, rulings
from leaderboards.rulings.details import LONGEST_REASON
from leaderboards.rulings.models import Action, Ruling
from leaderboards.rulings.wording import sentence


@admin.register(models.Competition)
class CompetitionAdmin(ReadOnlyAdmin):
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


class RulingForm(forms.Form):
    match = forms.SlugField(label=_("Match"), help_text=_("Its id."))
    action = forms.ChoiceField(label=_("Action"), choices=Action)
    reason = forms.CharField(
        label=_("Reason"),
        max_length=LONGEST_REASON,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("This is public."),
    )
    places = forms.RegexField(
        r"^[0-9]([, ]+[0-9])*$",
        label=_("Places"),
        required=False,
        help_text=_("To set the places: one for each seat in order, such as 2, 1, 3."),
    )
    seat = forms.IntegerField(
        label=_("Seat"), required=False, help_text=_("For time or a substitute. The first is 0.")
    )
    seconds = forms.IntegerField(label=_("Seconds"), required=False, help_text=_("To add."))
    player = forms.CharField(label=_("Substitute"), required=False, help_text=_("Their name."))
    ruling = forms.IntegerField(label=_("Ruling"), required=False, help_text=_("The id to undo."))

    def clean_places(self) -> list[int] | None:
        return [int(mark) for mark in self.cleaned_data["places"] if mark.isdigit()] or None


@admin.register(Ruling)
class RulingAdmin(ReadOnlyAdmin):
    """A ruling is the one way in which the admin changes a result."""

    list_display = ("id", "match", "action", "by", "by_staff", "reason", "at")
    list_filter = ("action", "by_staff")
    search_fields = BY_MATCH

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        form = RulingForm(request.POST or None, initial=request.GET.dict())
        if form.is_valid():
            given = {k: value for k, value in form.cleaned_data.items() if value not in (None, "")}
            try:
                ruling = rulings.issue(given.pop("match"), caller(request), **given)
            except RequestError as error:
                form.add_error(None, error.detail)
            else:
                self.message_user(request, sentence(ruling))
                return redirect("admin:leaderboards_ruling_changelist")
        context = self.admin_site.each_context(request) | {"title": _("Make a ruling")}
        return render(request, "admin/ruling_form.html", context | {"form": form})


admin.site.register(
    models.Entry,
    list_display=("id", "competition", "player", "entered_as", "state"),
    search_fields=(*BY_PLAYER, "competition__name__iregex", "competition__slug__iexact"),
    linked_by=("competition",),
)
admin.site.register(models.Stage, list_display=("id", "competition", "number", "finished_at"))
admin.site.register(
    models.Fixture,
    list_display=("id", "stage", "number", "status", "match"),
    also_joined=("stage__competition",),
    search_fields=BY_MATCH,
)
admin.site.register(
    models.FixtureSeat,
    list_display=("id", "fixture", "seat", "entry", "score", "place", "forfeit"),
    also_joined=("entry__player",),
    search_fields=[f"fixture__{lookup}" for lookup in BY_MATCH],
)
admin.site.register(
    models.Rating,
    list_display=("player", "game", "board", "shown", "matches"),
    search_fields=BY_PLAYER,
)
admin.site.register(
    models.RatingChange,
    list_display=("id", "match", "seat", "before", "after"),
    search_fields=BY_MATCH,
)
admin.site.register(
    models.DailyResult,
    list_display=("player", "deal", "board", "percentile"),
    search_fields=BY_PLAYER,
)
admin.site.register(
    models.DailyStanding,
    list_display=("player", "game", "board", "mean", "matches"),
    search_fields=BY_PLAYER,
)
admin.site.register(
    models.Totals, list_display=("id", "player", "game", "seats"), search_fields=BY_PLAYER
)
admin.site.register([models.Absence, models.Placement], also_joined=("entry__player",))
admin.site.register([models.BotRating, models.Draw, models.PendingRecount])
admin.site.register(models.CalendarRevision)
admin.site.register(models.PrivateCalendar, list_display=("id", "player"))
admin.site.register(models.Claim, also_joined=("player",))
admin.site.register(models.TableReport, list_display=("id", "fixture", "action", "by", "at"))
admin.site.register(models.GameStatistics, list_display=("game", "position", "count"))
admin.site.register(models.CountedMatch, list_display=("match", "board"), search_fields=BY_MATCH)
admin.site.register(models.Draft)
admin.site.register(models.PendingWork)
admin.site.register(
    models.Announcement, list_display=("id", "competition", "by", "at"), editable=("text",)
)
admin.site.register(
    models.Club,
    list_display=("name", "slug", "joining", "created_at"),
    search_fields=("name__iregex", "slug__icontains"),
    editable=("name", "description"),
)
admin.site.register(
    models.Membership,
    list_display=("id", "club", "player", "status", "leader"),
    search_fields=(*BY_PLAYER, "club__name__iregex"),
)
admin.site.register(models.Circuit, list_display=("name", "club", "slug"), editable=("name",))
