"""Who may make an account, by PLAZA_SIGN_UP, and the links that invite people to."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import F
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.authentication import tokens
from accounts.models import Player, SignUpInvitation

_HELD = "sign_up_invitation"
"""The session holds the hash of the link that was followed, so it outlasts a trip to a provider."""


def invite(staff: Player, note: str, places: int, lasts: timedelta) -> str:
    """Returns the link's path, which is not stored."""
    secret = secrets.token_hex(16)  # No _ or -, which a chat might take for formatting.
    SignUpInvitation.objects.create(
        made_by=staff,
        note=note,
        places=places,
        digest=_digest(secret),
        expires_at=timezone.now() + lasts,
    )
    return f"{reverse('account_signup')}?invitation={secret}"


def follow(request: HttpRequest, secret: str) -> str:
    """Keeps a good invitation for this browser, and uses none of it. Or says what is wrong."""
    if not (fault := _fault(digest := _digest(secret))):
        request.session[_HELD] = digest
    return fault


def is_offered(request: HttpRequest) -> bool:
    """Whether pages should lead to signing up. It costs no query."""
    if settings.SIGN_UP == "invitation":
        return _HELD in request.session
    return settings.SIGN_UP == "open"


def refusal(request: HttpRequest) -> str:
    """Why this browser may not make an account. Empty if it may."""
    if settings.SIGN_UP == "open":
        return ""
    if settings.SIGN_UP == "closed":
        return _("This site takes no sign-ups. Whoever runs it can make you an account.")
    if _HELD not in request.session:
        return _("This site is by invitation. Ask whoever runs it for a link, and open that.")
    return _fault(request.session[_HELD])


def admit(request: HttpRequest) -> None:
    """Call it in the transaction that makes the account, so that a failure uses no place."""
    if words := refusal(request):
        raise ValidationError(words)
    if settings.SIGN_UP == "invitation":
        free = SignUpInvitation.objects.filter(digest=request.session[_HELD], used__lt=F("places"))
        if not free.update(used=F("used") + 1):
            raise ValidationError(_fault(request.session[_HELD]))


def _fault(digest: str) -> str:
    found = SignUpInvitation.objects.filter(digest=digest).select_related("made_by").first()
    if not found or not found.backed:
        return _("This invitation is incomplete or was revoked. Ask for a new link.")
    if found.used_up:
        return _("This invitation is used up. Ask for a new link.")
    if found.expired:
        return _("This invitation has expired. Ask for a new link.")
    return ""


def _digest(secret: str) -> str:
    return tokens.digest_of(secret.strip())
