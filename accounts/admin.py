from typing import Any

from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django import forms
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from accounts.branding import brand
from accounts.lib.admin import BY_PLAYER, ReadOnlyAdmin
from accounts.models import (
    Avoidance,
    Backup,
    Branding,
    FormSubmission,
    Friendship,
    HeldName,
    Notice,
    PageText,
    PendingMail,
    PendingPush,
    Player,
    Preferences,
    Presence,
    PushSubscription,
    Restore,
    SigningKey,
    SignUpInvitation,
    StaffAct,
    Token,
)
from accounts.moderation import departures, restrictions


def _heading() -> str:
    return _("%(site)s admin") % {"site": brand.current().name}


admin.site.site_header = admin.site.site_title = lazy(_heading, str)()


class PlayerForm(forms.ModelForm[Player]):
    class Meta:
        help_texts = {
            "is_active": _(
                "Clear this to close the account. It resigns its matches and leaves its leagues "
                "and events, which opening it again does not undo."
            )
        }

    def clean(self) -> None:
        super().clean()
        if not all(self.cleaned_data.values()) and restrictions.is_only_admin(self.instance):
            words = _("This is the only admin. First make another: add_player NAME --staff")
            raise forms.ValidationError(words)


@admin.register(Player)
class PlayerAdmin(ReadOnlyAdmin):
    """Nobody sets another's password here, since that would open their seats."""

    list_display = ("username", "is_active", "is_staff", "is_bot", "is_guest", "date_joined")
    list_filter = ("is_active", "is_staff", "is_bot", "is_guest")
    search_fields = ("spelling__contains",)
    form = PlayerForm
    hidden = ("email", "groups", "user_permissions")
    editable = ("is_active", "is_staff")

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        """A suspension is lifted on the staff's pages, which keep its record."""
        fixed = super().get_readonly_fields(request, obj)
        return [*fixed, "is_active"] if obj and restrictions.suspension_of(obj.pk) else fixed

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "is_active" in form.changed_data:
            departures.set_active(obj, obj.is_active)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser and not (obj and (obj.deleted_at or obj.is_guest))


@admin.register(Authenticator)
class AuthenticatorAdmin(ReadOnlyAdmin):
    """Removing these lets in someone who has lost both their phone and their recovery codes."""

    list_display = ("id", "user", "type", "created_at", "last_used_at")
    search_fields = ("user__spelling__contains",)
    hidden = ("data",)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser


@admin.register(SocialAccount)
class SocialAccountAdmin(ReadOnlyAdmin):
    """Removing one would leave an intruder's session and tokens. `changepassword` ends them all."""

    list_display = ("id", "user", "provider", "date_joined", "last_login")
    search_fields = ("user__spelling__contains",)
    hidden = ("uid", "extra_data")


@admin.register(Token)
class TokenAdmin(ReadOnlyAdmin):
    list_display = ("id", "player", "name", "scopes", "created_at")
    search_fields = BY_PLAYER

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Its webhooks and push subscriptions go with it, though staff cannot delete one alone."""
        listed, counts, _forbidden, protected = super().get_deleted_objects(objs, request)
        return listed, counts, set(), protected


@admin.register(Notice)
class NoticeAdmin(ReadOnlyAdmin):
    list_display = ("id", "player", "kind", "created_at", "read")
    search_fields = BY_PLAYER
    hidden = ("url", "accept_url", "decline_url")  # An address may hold an invitation.

    def get_queryset(self, request: HttpRequest) -> QuerySet[Notice]:
        """Those about reports are left out, or staff could see who had reported them."""
        return super().get_queryset(request).exclude(kind__in=("report", "new_report"))


class AboutOthersAdmin(ReadOnlyAdmin):
    """For sanctions and reports, which are decided on the moderation pages.

    Staff see none about themselves, so they do not learn who reported them.
    """

    search_fields = BY_PLAYER

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).exclude(player=request.user)


admin.site.register(
    StaffAct, AboutOthersAdmin, list_display=("id", "player", "action", "by", "at", "until")
)
admin.site.register(
    Friendship,
    list_display=("id", "asker", "asked", "accepted"),
    search_fields=("asker__spelling__contains", "asked__spelling__contains"),
)
admin.site.register(
    Avoidance, list_display=("id", "player", "other", "blocked"), search_fields=BY_PLAYER
)
admin.site.register(Presence, list_display=("player", "seen_at"), search_fields=BY_PLAYER)
admin.site.register(Preferences, list_display=("player", "mailed_at"), search_fields=BY_PLAYER)
admin.site.register(
    PendingMail,
    list_display=("id", "player", "topic", "due_at"),
    search_fields=BY_PLAYER,
    hidden=("url",),  # An address may hold an invitation.
)
admin.site.register(
    PushSubscription,
    list_display=("id", "player", "service", "renewed_at"),
    search_fields=BY_PLAYER,
    hidden=("endpoint", "p256dh", "auth", "session_mark"),
)
admin.site.register(PendingPush, list_display=("id", "topic", "due_at", "attempts"))
admin.site.register(FormSubmission, list_display=("key", "expires_at"), hidden=("response",))
admin.site.register(HeldName, list_display=("id", "until"))
admin.site.register(Backup, list_display=("id", "status", "at", "size"))
admin.site.register(Restore, list_display=("id", "at", "known_until"))
admin.site.register(SignUpInvitation, list_display=("id", "note", "used", "places", "expires_at"))
admin.site.register(Branding, list_display=("name", "changed_at"), hidden=("logo",))
admin.site.register(PageText, list_display=("id", "page", "language", "changed_at"))
admin.site.register(SigningKey, list_display=("purpose",))
admin.site.register(LogEntry, list_display=("action_time", "user", "object_repr", "action_flag"))
