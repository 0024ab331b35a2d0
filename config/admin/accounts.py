from typing import Any

from allauth.mfa.models import Authenticator
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts import standing
from accounts.models import HeldName, Notice, Player, Token
from config.admin.records import Records
from config.admin.staff_site import site


@admin.register(Player, site=site)
class Players(Records):
    """Nobody sets another's password here, since that would open their seats."""

    list_display = ("username", "is_active", "is_staff", "is_bot", "is_guest", "date_joined")
    list_filter = ("is_active", "is_staff", "is_bot", "is_guest")
    search_fields = ("username",)
    hidden = ("email", "groups", "user_permissions")
    editable = ("is_active", "is_staff")

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        """A suspension is lifted on the staff's pages, which keep its record."""
        fixed = super().get_readonly_fields(request, obj)
        return [*fixed, "is_active"] if obj and standing.suspension_of(obj.pk) else fixed

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        return (queryset & Player.named(search_term.strip()) if search_term else queryset), False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser and not (obj and (obj.deleted_at or obj.is_guest))


@admin.register(Authenticator, site=site)
class SecondFactors(Records):
    """Removing these lets in someone who has lost both their phone and their recovery codes."""

    list_display = ("id", "user", "type", "created_at", "last_used_at")
    search_fields = ("user__username__exact",)
    hidden = ("data",)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser


@admin.register(Token, site=site)
class Tokens(Records):
    list_display = ("id", "player", "name", "scopes", "created_at")
    search_fields = ("player__username__exact",)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff


@admin.register(Notice, site=site)
class Notices(Records):
    list_display = ("id", "player", "kind", "created_at", "read")
    search_fields = ("player__username__exact",)
    hidden = ("url", "accept_url", "decline_url")  # An address may hold an invitation.

    def get_queryset(self, request: HttpRequest) -> QuerySet[Notice]:
        """Answers to reports are left out, or staff could see who had reported them."""
        return super().get_queryset(request).exclude(kind="report")


site.register(HeldName, list_display=("id", "until"))
site.register(LogEntry, list_display=("action_time", "user", "object_repr", "action_flag"))
