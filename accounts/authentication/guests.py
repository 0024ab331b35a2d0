"""Players who have not signed up. They meet only bots, and go if they stay away."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import login
from django.db import transaction
from django.db.models import ProtectedError, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts import signals
from accounts.authentication import asker, sign_up
from accounts.lib.errors import RequestError
from accounts.lib.rate_limits import Limit
from accounts.models import Player
from accounts.privacy import deletion

NEW_GUESTS = Limit("guests", 600, 3600)
SITE_GUESTS = Limit("site_guests", 4000, 3600)

_NOTED_EVERY = timedelta(days=1)


def player_of(request: HttpRequest) -> Player:
    """Whoever is signed in, or else a new guest, who is from now on."""
    if isinstance(request.user, Player):
        return request.user
    if not settings.GUESTS:
        raise members_only()
    NEW_GUESTS.spend(asker(request))
    SITE_GUESTS.spend("site")
    title = pgettext("a player with no account, named with a number", "Guest")
    with transaction.atomic():
        guest = Player.objects.create_user(
            f"Guest {secrets.token_hex(8)}", is_guest=True, last_login=timezone.now()
        )
        guest.username = f"{title} {guest.pk}"
        guest.save()
    csrf_secret = request.META.get("CSRF_COOKIE")
    login(request, guest)
    if csrf_secret:  # `login` changes it, which would spoil the forms in other tabs and after Back.
        request.META["CSRF_COOKIE"] = csrf_secret
    return guest


def note_visit(request: HttpRequest, guest: Player) -> None:
    """A guest has only the cookie, so each day's visit renews it."""
    if not guest.last_login or timezone.now() - guest.last_login > _NOTED_EVERY:
        Player.objects.filter(pk=guest.pk).update(last_login=timezone.now())
        request.session.modified = True


def members_only() -> RequestError:
    if not settings.GUESTS:
        words = _("This site takes no guests. Sign in to play.")
    elif settings.SIGN_UP == "open":
        words = _("A guest plays only against bots. Sign up for the rest, and keep your matches.")
    else:
        words = _("A guest plays only against bots. Sign in for the rest, and keep your matches.")
    return RequestError(403, "guest", words)


def way_in(request: HttpRequest) -> str:
    """The name of the page for someone who needs an account. A guest is likely to have none."""
    new = request.user.is_authenticated and sign_up.is_offered(request)
    return "account_signup" if new else "account_login"


def require_may_start(player: Player) -> None:
    """Once guests are switched off, those who are left only finish their matches."""
    if not settings.GUESTS:
        require_member(player)


def require_member(player: Player) -> None:
    if player.is_guest:
        raise members_only()


def abandoned() -> QuerySet[Player]:
    """Those whose cookie has run out, so that nobody can be them again."""
    since = timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE) - _NOTED_EVERY
    return Player.objects.filter(is_guest=True, last_login__lt=since)


def prune(guest: Player) -> None:
    try:
        with transaction.atomic():
            if abandoned().select_for_update().filter(pk=guest.pk).first():
                signals.guest_gone.send(Player, player=guest)
                guest.delete()
    except ProtectedError:  # Staff have a record about them, such as a ruling.
        deletion.delete(guest)
        Player.objects.filter(pk=guest.pk).update(is_guest=False)
