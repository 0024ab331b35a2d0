"""Making API tokens, and knowing them again."""

import hashlib
import secrets

from django.utils.translation import gettext as _

from accounts.models import Player, Token
from accounts.refusal import Refusal


def issue(player: Player) -> str:
    """The token itself, which cannot be had again."""
    secret = f"plaza_{secrets.token_urlsafe(32)}"
    Token.objects.create(player=player, digest=_digest(secret))
    return secret


def recognise(authorization: str) -> Token:
    """The token that an Authorization header carries."""
    scheme, _space, secret = authorization.strip().partition(" ")
    if scheme.lower() != "bearer":
        raise Refusal(401, "bad_token", _("Send the header as Authorization: Bearer TOKEN."))
    tokens = Token.objects.select_related("player").filter(player__is_active=True)
    try:
        return tokens.get(digest=_digest(secret.strip()))
    except Token.DoesNotExist:
        raise Refusal(401, "bad_token", _("This token is unknown or was revoked.")) from None


def _digest(secret: str) -> str:
    # 256 random bits cannot be guessed, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
