"""An account that is shut stays shut."""

from allauth.account.adapter import get_adapter

from accounts.models import Player
from accounts.moderation import restrictions


def test_one_closed_in_the_admin_loses_its_sockets(ada, bo):
    Player.objects.filter(pk=ada.player.pk).update(is_active=False)
    assert list(restrictions.shut_out([ada.player.pk, bo.player.pk])) == [ada.player.pk]


def test_a_change_of_password_under_way_does_not_reopen_it(ada):
    Player.objects.filter(pk=ada.player.pk).update(is_active=False)
    get_adapter().set_password(ada.player, "bricks and mortar")
    stored = Player.objects.get()
    assert (stored.is_active, stored.check_password("bricks and mortar")) == (False, True)
