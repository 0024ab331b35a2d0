"""The key in every mail. It never expires, and all that it can do is stop mail."""

from django.core import signing
from django.utils.translation import gettext as _

from accounts.models import MailTopic, Player, Preferences
from accounts.refusal import Refusal


def key_for(player: int) -> str:
    return _signer().sign(str(player))


def owner_of(key: str) -> Player:
    try:
        return Player.objects.get(pk=int(_signer().unsign(key)))
    except (signing.BadSignature, Player.DoesNotExist):
        words = _("This link is not whole. You can also stop mail in your settings.")
        raise Refusal(404, "not_found", words) from None


def stop_all(player: Player) -> None:
    Preferences.choose(player.pk, unwanted_mail=MailTopic.values)


def _signer() -> signing.Signer:
    return signing.Signer(salt="unsubscribe", sep=".")
