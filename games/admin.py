"""Staff may be playing too, so they see no more of a live deal than a seat does."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from accounts.admin import AboutOthersAdmin
from accounts.lib.admin import BY_MATCH, BY_PLAYER, ReadOnlyAdmin
from games.models import (
    UNFINISHED,
    Analysis,
    Appearance,
    BotRun,
    ChatLine,
    Correction,
    Deal,
    FormerSeat,
    Hint,
    HistoryHead,
    Holiday,
    KnownGame,
    Match,
    Move,
    Note,
    Quote,
    ReadMarker,
    Report,
    Retelling,
    Room,
    Seat,
    Seek,
    TableInvitation,
    Transcript,
    Uptime,
)
from games.models.webhooks import Delivery, Hook


@admin.register(Match)
class MatchAdmin(ReadOnlyAdmin):
    list_display = ("id", "game", "status", "created_at", "rated", "sealed", "voided")
    list_filter = ("status",)
    search_fields = ("id__exact", "league__iexact", "event__iexact")
    ordering = ("status", "-created_at")
    hidden = ("state", "changes")  # The count would tell of secret moves.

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


@admin.register(Seat)
class SeatAdmin(ReadOnlyAdmin):
    list_display = ("id", "match", "number", "player", "bot", "forfeit")
    search_fields = BY_MATCH

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        if obj is None or obj.match.sealed or obj.match.status in UNFINISHED:
            return [*self.list_display, "stand_in", "away_until"]
        return super().get_fields(request, obj)


class FinishedMatchRowAdmin(ReadOnlyAdmin):
    """The rows of a running or sealed match are left out whole, so that none can be counted."""

    search_fields = BY_MATCH
    search_help_text = _("A match’s id. Nothing is listed of one that is running or sealed.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows = super().get_queryset(request).filter(match__sealed=False)
        return rows.exclude(match__status__in=UNFINISHED)


@admin.register(Hint)
class HintAdmin(ReadOnlyAdmin):
    """A hint tells of its seat's hand, so those of a running match are left out."""

    list_display = ("seat", "asked_at", "move")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Hint]:
        return super().get_queryset(request).exclude(seat__match__status__in=UNFINISHED)


@admin.register(ChatLine)
class ChatLineAdmin(ReadOnlyAdmin):
    list_display: tuple[str, ...] = ("id", "room", "audience", "player", "text", "at", "removed")
    search_fields = ("room__id__exact", "room__league__iexact", "room__event__iexact")
    search_help_text = _(
        "A match’s id, or the last part of a competition’s address. "
        "Nothing is listed of a match that is running or sealed."
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows = super().get_queryset(request).exclude(room__match__sealed=True)
        return rows.exclude(room__match__status__in=UNFINISHED)


@admin.register(Quote)
class QuoteAdmin(ChatLineAdmin):
    list_display = ("id", "report", "room", "player", "text", "reported")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).exclude(report__player=request.user)


admin.site.register(
    Move, FinishedMatchRowAdmin, list_display=("id", "match", "seat", "turn", "move", "at")
)
admin.site.register(Note, list_display=("id", "player"), hidden=("text",))
admin.site.register(Room, list_display=("id", "league", "event"), hidden=("latest",))
admin.site.register(ReadMarker, list_display=("id", "room", "player"), hidden=("number",))
admin.site.register(Transcript, FinishedMatchRowAdmin, list_display=("match",))
admin.site.register(Retelling, list_display=("player", "up_to"))
admin.site.register(
    Correction, list_display=("id", "match", "left", "taken"), search_fields=BY_MATCH
)
admin.site.register(
    Appearance, list_display=("id", "player", "game", "place"), search_fields=BY_PLAYER
)
admin.site.register(
    Analysis,
    list_display=("id", "seat", "status", "done", "created_at"),
    search_fields=("seat__match__id__exact",),
)
admin.site.register(BotRun, list_display=("id", "game", "deal", "score"))
admin.site.register(Deal, list_display=("id", "game", "day", "closes_at", "sealed"))
admin.site.register(
    FormerSeat, list_display=("id", "match", "number", "player"), search_fields=BY_MATCH
)
admin.site.register(
    Holiday, list_display=("player", "starts_at", "ends_at"), search_fields=BY_PLAYER
)
admin.site.register([HistoryHead, KnownGame, Uptime])
admin.site.register(
    Report,
    AboutOthersAdmin,
    list_display=("id", "player", "reason", "reporter", "created_at"),
    hidden=("note", "note_once_closed"),  # It may tell of a match that is being played.
)
admin.site.register(
    Seek, list_display=("id", "player", "game", "seats", "since"), search_fields=BY_PLAYER
)
admin.site.register(
    TableInvitation, list_display=("id", "match", "player", "declined"), search_fields=BY_PLAYER
)
admin.site.register(
    Hook,
    list_display=("id", "owner", "host", "active", "created_at"),
    list_filter=("active",),
    search_fields=("owner__spelling__contains",),
    hidden=("url",),  # Many receivers keep a key in their address.
    editable=("active",),
)
admin.site.register(
    Delivery,
    list_display=("id", "hook", "topic", "status", "attempts", "created_at"),
    hidden=("body", "answer"),  # They may tell of a private match.
)
