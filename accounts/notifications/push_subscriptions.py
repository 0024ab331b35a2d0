"""The browsers that a player has asked us to push to, and how each stops."""

import secrets
from typing import Any
from urllib.parse import urlsplit

from allauth.account.signals import password_changed, password_set
from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import signals
from accounts.lib import allowed_addresses
from accounts.lib.errors import RequestError, invalid
from accounts.lib.rate_limits import Limit
from accounts.models import Player, PushSubscription, Token
from accounts.notifications import push_keys

MOST = 10
SUBSCRIBING = Limit("push_subscriptions", 60, 60)

_MARK = "push_mark"
"""In a session. Its own key would do, but that may be in no backup."""


def add(
    request: HttpRequest, player: Player, token: Token | None, endpoint: str, p256dh: str, auth: str
) -> PushSubscription:
    """It lasts until that token is revoked, or with none until this session signs out."""
    _require_sound(endpoint, p256dh, auth)
    parts = urlsplit(endpoint)
    SUBSCRIBING.spend(player.pk)
    fields = {
        "player": player,
        "token": token,
        "session_mark": "" if token else request.session.setdefault(_MARK, secrets.token_hex(16)),
        "service": f"{parts.scheme}://{parts.netloc.lower()}",
        "p256dh": p256dh,
        "auth": auth,
    }
    with transaction.atomic():
        Player.objects.select_for_update(no_key=True).get(pk=player.pk)
        # A browser that has changed hands gets nothing that was waiting for the last player.
        PushSubscription.objects.filter(endpoint=endpoint).exclude(player=player).delete()
        added = PushSubscription.objects.update_or_create(endpoint=endpoint, defaults=fields)[0]
        for oldest in player.push_subscriptions.order_by("-renewed_at", "-pk")[MOST:]:
            oldest.delete()
    return added


def remove(player: Player, number: int) -> None:
    if not player.push_subscriptions.filter(pk=number).delete()[0]:
        raise RequestError(404, "not_found", _("You have no such push subscription."))


def _require_sound(endpoint: str, p256dh: str, auth: str) -> None:
    try:
        allowed_addresses.require_url(endpoint)
    except allowed_addresses.Forbidden as error:
        raise invalid(f"endpoint: {error}") from None
    try:
        push_keys.require_point(p256dh)
    except ValueError:
        raise invalid(_("keys.p256dh: Give a P-256 public key, in base64url.")) from None
    try:
        push_keys.decoded(auth, 16)
    except ValueError:
        raise invalid(_("keys.auth: Give 16 bytes, in base64url.")) from None


@receiver(user_logged_out)
def remove_on_signing_out(request: HttpRequest, **_: Any) -> None:
    if mark := request.session.get(_MARK):
        PushSubscription.objects.filter(session_mark=mark).delete()


@receiver([password_changed, password_set])
def remove_on_new_password(request: HttpRequest, user: Player, **_: Any) -> None:
    """Every other browser is signed out by it. This one subscribes again on its next page."""
    user.push_subscriptions.filter(token=None).delete()
    request.session.pop(_MARK, None)


@receiver(signals.access_revoked)
def remove_all(player: Player, **_: Any) -> None:
    player.push_subscriptions.all().delete()
