"""Who is on the site. An open page reports about once a minute, while somebody is using it."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone, translation

from accounts.models import Player, Presence
from accounts.models.social import ONLINE_FOR
from accounts.social import blocking

FRESH = timedelta(seconds=20)


def mark(player: int) -> None:
    """Every page says so as it opens, and a write for each would keep moves waiting."""
    now, language = timezone.now(), translation.get_language()
    if Presence.objects.filter(player=player, language=language, seen_at__gt=now - FRESH).exists():
        return
    Presence.objects.bulk_create(
        [Presence(player_id=player, seen_at=now, language=language)],
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["seen_at", "language"],
    )


def online(reader: Player) -> QuerySet[Player]:
    """Those whom this reader may know to be here."""
    here = Player.objects.filter(
        presence__seen_at__gt=timezone.now() - ONLINE_FOR, is_active=True, is_guest=False
    )
    shown = here.exclude(preferences__hide_online=True).exclude(pk=reader.pk)
    return shown.exclude(pk__in=blocking.blocked_either_way(reader.pk))
