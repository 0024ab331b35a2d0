"""The key in every mail. It never expires, and all that it can do is stop mail."""

import hmac

from django.core import signing
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from accounts.models import NoticeTopic, Player, Preferences, SigningKey


def key_for(player: int) -> str:
    return f"{player}.{_signature(str(player))}"


def owner_of(key: str) -> Player:
    player, _dot, signature = key.partition(".")
    signed = constant_time_compare(signature, _signature(player))
    if signed and (owner := Player.objects.filter(pk=player).first()):
        return owner
    words = _("This link is incomplete. You can also stop mail in your settings.")
    raise RequestError(404, "not_found", words)


def stop_all(player: Player) -> None:
    Preferences.choose(player.pk, unwanted_mail=NoticeTopic.values)


def _signature(player: str) -> str:
    """Not by the secret key, which a site loses when it is restored on a new machine."""
    digest = hmac.digest(SigningKey.of("unsubscribe"), player.encode(), "sha256")
    return signing.b64_encode(digest).decode()
