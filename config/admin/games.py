"""Staff may be playing too, so they see no more of a live deal than a seat does."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from config.admin.records import Records
from config.admin.staff_site import site
from games.models import (
    UNFINISHED,
    Analysis,
    Appearance,
    ChatLine,
    Correction,
    Deal,
    FormerSeat,
    Hint,
    HistoryHead,
    Holiday,
    Match,
    Move,
    Retelling,
    Seat,
    Transcript,
    Uptime,
)

BY_MATCH = ("match__id__exact",)
BY_PLAYER = ("player__spelling__contains",)


@admin.register(Match, site=site)
class Matches(Records):
    list_display = ("id", "game", "status", "created_at", "rated", "sealed", "voided")
    list_filter = ("status",)
    search_fields = ("id__exact", "league__iexact", "event__iexact")
    ordering = ("status", "-created_at")
    hidden = ("state", "changes", "lines")  # The counts would tell of secret moves.

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).defer("state")

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return ["players", "see_also", *super().get_fields(request, obj)]

    @admin.display(description=_("Seats"))
    def players(self, match: Match) -> str:
        return ", ".join(f"{seat.number}: {seat}" for seat in match.load_seats())

    @admin.display(description=_("See also"))
    def see_also(self, match: Match) -> str:
        links = [
            ("leaderboards_ruling_add", "match", _("Make a ruling")),
            ("leaderboards_ruling_changelist", "q", _("Rulings")),
            ("games_seat_changelist", "q", _("Seats")),
            ("games_move_changelist", "q", _("Moves")),
            ("games_chatline_changelist", "q", _("Chat")),
        ]
        rows = ((reverse(f"admin:{page}"), name, match.id, text) for page, name, text in links)
        return format_html_join(" · ", '<a href="{}?{}={}">{}</a>', rows)


@admin.register(Seat, site=site)
class Seats(Records):
    list_display = ("id", "match", "number", "player", "bot", "forfeit")
    search_fields = BY_MATCH

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        if obj is None or obj.match.sealed or obj.match.status in UNFINISHED:
            return [*self.list_display, "stand_in", "away_until"]
        return super().get_fields(request, obj)


class OnceOver(Records):
    """The rows of a running or sealed match are left out whole, so that none can be counted."""

    search_fields = BY_MATCH
    search_help_text = _("A match’s id. Nothing is listed of one that is running or sealed.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows = super().get_queryset(request).filter(match__sealed=False)
        return rows.exclude(match__status__in=UNFINISHED)


@admin.register(Hint, site=site)
class Hints(Records):
    """A hint tells of its seat's hand, so those of a running match are left out."""

    list_display = ("seat", "asked_at", "move")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Hint]:
        return super().get_queryset(request).exclude(seat__match__status__in=UNFINISHED)


site.register(Move, OnceOver, list_display=("id", "match", "seat", "turn", "move", "at"))
site.register(ChatLine, OnceOver, list_display=("id", "match", "room", "player", "text", "at"))
site.register(Transcript, OnceOver, list_display=("match",))
site.register(Retelling, list_display=("player", "up_to"))
site.register(Correction, list_display=("id", "match", "left", "taken"), search_fields=BY_MATCH)
site.register(Appearance, list_display=("id", "player", "game", "place"), search_fields=BY_PLAYER)
site.register(
    Analysis,
    list_display=("id", "seat", "status", "done", "created_at"),
    search_fields=("seat__match__id__exact",),
)
site.register(Deal, list_display=("id", "game", "day", "closes_at", "sealed"))
site.register(FormerSeat, list_display=("id", "match", "number", "player"), search_fields=BY_MATCH)
site.register(Holiday, list_display=("player", "starts_at", "ends_at"), search_fields=BY_PLAYER)
site.register([HistoryHead, Uptime])
