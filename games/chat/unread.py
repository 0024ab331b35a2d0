"""How far players have read, and how many lines they have yet to."""

from collections import Counter
from collections.abc import Collection, Mapping

from django.db import connection

from accounts.lib.lookups import among
from accounts.models import Player
from games.models import ReadMarker
from games.play.store.transaction import writing

# Room by room, so that the index skips all that has been read. Written out, since most pages ask.
_COUNTS = """
    SELECT room.id, (
        SELECT count(*) FROM games_chatline line
        WHERE line.room_id = room.id AND NOT line.removed AND line.player_id <> %s
        AND line.number > coalesce(
            (SELECT number FROM games_readmarker WHERE room_id = room.id AND player_id = %s), 0
        )
        AND line.player_id NOT IN (SELECT other_id FROM accounts_avoidance WHERE player_id = %s)
        AND (line.audience <> 'spectators' OR played.status IN ('finished', 'aborted'))
    )
    FROM games_room room LEFT JOIN games_match played ON played.id = room.match_id
    WHERE room.id IN ({rooms})
"""


def counts(player: int, rooms: Collection[str]) -> Counter[str]:
    """By room, in one query. A match's room has its id, and the player is taken to sit in it.

    Their own lines do not count, nor those of built-in bots or of players whom they have muted.
    """
    if not rooms:
        return Counter()
    marks = ", ".join(["%s"] * len(rooms))
    with connection.cursor() as cursor:
        cursor.execute(_COUNTS.format(rooms=marks), [player, player, player, *rooms])
        return Counter(dict(cursor.fetchall()))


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
