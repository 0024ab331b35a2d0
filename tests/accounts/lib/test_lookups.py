from accounts.lib.lookups import among
from accounts.models import Player


def test_any_number_of_keys_of_either_kind(ada, bo):
    many = [ada.player.pk, *range(10**6, 10**6 + 50_000)]
    assert list(Player.objects.filter(pk__in=among(many))) == [ada.player]
    assert list(Player.objects.filter(username__in=among({"bo", "a'\"]"}))) == [bo.player]
    assert not Player.objects.filter(username__in=among([]))
