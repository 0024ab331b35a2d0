"""How far players have read, and how many lines they have yet to."""

from collections import Counter
from collections.abc import Collection, Mapping

from django.db.models import Count, OuterRef, Subquery
from django.db.models.functions import Coalesce

from accounts.lib.lookups import among
from accounts.models import Player
from accounts.social import blocking
from games.models import UNFINISHED, Audience, ChatLine, ReadMarker, Room
from games.play.store.transaction import writing


def counts(player: int, rooms: Collection[str]) -> Counter[str]:
    """By room, in one query. A match's room has its id, and the player is taken to sit in it.

    Their own lines do not count, nor those of built-in bots or of players whom they have muted.
    """
    marker = ReadMarker.objects.filter(room=OuterRef(OuterRef("pk")), player=player)
    new = (
        ChatLine.objects.filter(room=OuterRef("pk"), removed=False, player__isnull=False)
        .filter(number__gt=Coalesce(Subquery(marker.values("number")), 0))
        .exclude(player=player)
        .exclude(player__in=blocking.muted_by(player))
        .exclude(audience=Audience.SPECTATORS, room__match__status__in=UNFINISHED)
    )
    # Room by room, so that the index skips all that has been read.
    counted = Subquery(new.values("room").annotate(count=Count("pk")).values("count"))
    found = Room.objects.filter(pk__in=among(rooms)).values_list("pk", Coalesce(counted, 0))
    return Counter(dict(found))


def read_up_to(room: str, player: int | None) -> int:
    markers = ReadMarker.objects.filter(room=room, player=player or 0)
    return markers.values_list("number", flat=True).first() or 0


def mark(room: str, player: int | None, number: int) -> None:
    """It writes only if that is further than they had read."""
    if player and number > read_up_to(room, player):
        mark_all({(room, number): [player]})


def mark_all(readers: Mapping[tuple[str, int], Collection[int]]) -> None:
    """Takes the players who have read up to each room and number. No marker moves back."""
    with writing():
        for (room, number), players in sorted(readers.items()):
            # Deleting an account closes its sockets, which then mark what they had shown.
            left = Player.objects.filter(pk__in=among(players), deleted_at=None).order_by("pk")
            ids = list(left.values_list("pk", flat=True))
            markers = [ReadMarker(room_id=room, player_id=each, number=number) for each in ids]
            ReadMarker.objects.bulk_create(markers, ignore_conflicts=True)
            behind = ReadMarker.objects.filter(room=room, player__in=among(ids), number__lt=number)
            behind.update(number=number)
