"""Making API tokens, and recognising them."""

import hashlib
import secrets
from collections.abc import Collection
from typing import Any

from allauth.account.signals import password_reset
from django.db import transaction
from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts import signals
from accounts.authentication.scopes import Scope
from accounts.lib.errors import RequestError
from accounts.lib.lookups import among
from accounts.models import Player, Token
from accounts.moderation import restrictions

MOST = 20
EVERY_SCOPE = tuple(Scope.values)


def issue(player: Player, name: str = "Command line", scopes: Collection[str] = EVERY_SCOPE) -> str:
    """Returns the secret, which is not stored. Every token can read, as any response shows data."""
    secret = f"plaza_{secrets.token_urlsafe(32)}"
    held = [scope for scope in EVERY_SCOPE if scope in scopes or scope == Scope.READ]
    with transaction.atomic():
        Player.objects.select_for_update(no_key=True).get(pk=player.pk)
        if player.tokens.count() >= MOST:
            words = _("You may have %d tokens. Revoke one first.")
            raise RequestError(409, "too_many_tokens", words % MOST)
        Token.objects.create(player=player, name=name, scopes=held, digest=digest_of(secret))
    return secret


def revoke_all(player: Player) -> None:
    """Whoever knew the old password may have made any of the tokens, webhooks or connections."""
    with transaction.atomic():
        Player.objects.select_for_update(no_key=True).get(pk=player.pk)
        signals.access_revoked.send(Player, player=player)
        player.tokens.all().delete()


@receiver(password_reset)
def revoke_on_reset(user: Player, **_kwargs: Any) -> None:
    revoke_all(user)


def recognise(authorization: str) -> Token:
    """The token that an Authorization header carries."""
    scheme, _space, secret = authorization.strip().partition(" ")
    if scheme.lower() != "bearer":
        raise RequestError(401, "bad_token", _("Send the header as Authorization: Bearer TOKEN."))
    try:
        token = Token.objects.select_related("player").get(digest=digest_of(secret.strip()))
    except Token.DoesNotExist:
        raise unknown() from None
    if not token.player.is_active:
        raise restrictions.suspension_of(token.player_id) or unknown()
    return token


def still_good(ids: Collection[int]) -> set[int]:
    good = Token.objects.filter(pk__in=among(ids), player__is_active=True)
    return set(good.values_list("pk", flat=True))


def unknown() -> RequestError:
    return RequestError(401, "bad_token", _("This token is unknown or was revoked."))


def digest_of(secret: str) -> str:
    # A long random secret cannot be guessed, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
