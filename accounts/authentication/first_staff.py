"""The link that makes a site's first staff account.

It is signed with the secret key, which all servers share, and with a row that goes once there is
staff. So an old link stays dead if the site is ever left with none. No backup holds either.
"""

from datetime import timedelta

from django.core import signing
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from accounts.models import Player, SigningKey

PURPOSE = "first_staff"
LIFETIME = timedelta(days=1)


def new_path() -> str | None:
    """None if the site has staff. Those that other servers have printed go on working."""
    if _has_staff():
        end_links()
        return None
    key = signing.TimestampSigner(salt=SigningKey.of(PURPOSE).hex(), sep=".").sign("k")
    return reverse("first-staff", args=[key])


def end_links() -> bool:
    """Whether this call was the one that ended them."""
    return bool(SigningKey.objects.filter(purpose=PURPOSE).delete()[0])


def require_live(key: str) -> None:
    row = SigningKey.objects.filter(purpose=PURPOSE).first()
    if row is None or _has_staff():
        raise _dead()
    try:
        signing.TimestampSigner(salt=row.secret, sep=".").unsign(key, LIFETIME)
    except signing.BadSignature:
        raise _dead() from None


@transaction.atomic
def appoint(key: str, player: Player) -> None:
    """Makes a superuser of a new or a stored player. Of several at once, one succeeds."""
    require_live(key)
    if not end_links():
        raise _dead()
    player.is_staff = player.is_superuser = True
    player.save(update_fields=["is_staff", "is_superuser"] if player.pk else None)


def _has_staff() -> bool:
    return Player.objects.filter(is_staff=True, is_active=True).exists()


def _dead() -> RequestError:
    words = _(
        "This link is incomplete, used or over a day old. "
        "While the site has no staff, each start prints a new one."
    )
    return RequestError(404, "not_found", words)
