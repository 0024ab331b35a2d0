"""A player's accounts at providers. Each is a way in, and the last way in always stays."""

from allauth.account.adapter import get_adapter
from allauth.mfa.utils import is_mfa_enabled
from allauth.socialaccount.models import SocialAccount
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts.authentication import providers
from accounts.authentication.providers import Provider, handshake
from accounts.lib.errors import RequestError
from accounts.models import Player


def of(player: Player) -> list[Provider]:
    """Those that the site still offers."""
    own = SocialAccount.objects.filter(user=player).values_list("provider", flat=True)
    return [each for each in providers.offered() if each.stored_as in own]


def in_place_of_password(player: Player) -> list[Provider]:
    return [] if player.has_usable_password() else of(player)


def to_confirm_with(player: Player) -> list[Provider]:
    """When we ask “Is it you?”. A provider is no way round a password or a second factor."""
    found = in_place_of_password(player)
    return [] if found and is_mfa_enabled(player) else found


def is_own(player: Player, account: SocialAccount) -> bool:
    own = SocialAccount.objects.filter(user=player, provider=account.provider, uid=account.uid)
    return bool(own.exists())


def is_last_way_in(player: Player, stored_as: str) -> bool:
    return [each.stored_as for each in in_place_of_password(player)] == [stored_as]


def connect(player: Player, account: SocialAccount) -> None:
    """allauth's own would save the whole player, as they were before the provider was called."""
    name = providers.name_of(account.provider)
    try:
        with transaction.atomic():
            now = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
            if now.password != player.password:  # A reset or deletion has ended their session.
                raise handshake.stale()
            if SocialAccount.objects.filter(user=player, provider=account.provider).exists():
                words = _("You are connected to %(provider)s already.")
                raise RequestError(409, "connected", words % {"provider": name})
            SocialAccount.objects.create(user=player, provider=account.provider, uid=account.uid)
    except IntegrityError:
        words = _("That account at %(provider)s is connected to another player.")
        raise RequestError(409, "connected", words % {"provider": name}) from None
    _tell(player, "account_connected", name)


def disconnect(player: Player, stored_as: str) -> None:
    with transaction.atomic():
        if is_last_way_in(
            Player.objects.select_for_update(no_key=True).get(pk=player.pk), stored_as
        ):
            words = _("It is your only way in. To disconnect it, first set a password.")
            raise RequestError(409, "last_way_in", words)
        gone, _counts = SocialAccount.objects.filter(user=player, provider=stored_as).delete()
    if gone:
        _tell(player, "account_disconnected", providers.name_of(stored_as))


def _tell(player: Player, template: str, name: str) -> None:
    get_adapter().send_notification_mail(
        f"socialaccount/email/{template}", player, {"provider": name}
    )
