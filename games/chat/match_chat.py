"""A match's room. Seats talk to everyone, and spectators to each other until the end."""

from accounts.authentication import guests
from accounts.lib.errors import RequestError
from accounts.models import Player
from games import limits
from games.boards.registry import in_words
from games.boards.remarks import Remark
from games.chat import rooms
from games.chat.rooms import Access, Line
from games.models import UNFINISHED, Audience, Room
from games.models.snapshot import Snapshot
from games.play import queries
from games.play.envelope import silence
from games.play.store.transaction import locked
from games.rules.protocol import RulesError


def find(match_id: str, reader: int | None, invitation: str = "") -> Access:
    match, seats = queries.visible(match_id, reader, invitation)
    return access(match.snapshot(seats), reader)


def access(match: Snapshot, reader: int | None) -> Access:
    """For a reader who may see the match."""
    return Access(room(match.id), reader, audiences(match, reader))


def audiences(match: Snapshot, reader: int | None) -> tuple[str, ...]:
    """Someone who is not signed in could be a seat, so they hear no more than one."""
    watching = reader is not None and match.seat_of(reader) is None
    if watching or match.status not in UNFINISHED:
        return Audience.TABLE, Audience.SPECTATORS
    return (Audience.TABLE,)


def say(match_id: str, player: Player, text: str, invitation: str = "") -> Line:
    text = rooms.checked(player, text)
    with locked(match_id) as change:
        queries.require_visible(change.match, change.seats, player.pk, invitation)
        if not (seat := change.seat_of(player.pk)):
            guests.require_member(player)
            return rooms.add(room(match_id), Audience.SPECTATORS, player, text)
        if code := silence(change.snapshot(), seat.number):
            raise RequestError(403, "silenced", in_words(change.match.game, RulesError(code)))
        return rooms.add(room(match_id), Audience.TABLE, player, text, seat.number)


def say_for_bot(match_id: str, number: int, text: str, remark: Remark | None = None) -> None:
    """A line that the rules forbid by now is dropped."""
    with locked(match_id) as change:
        if not silence(change.snapshot(), number):
            text = text[: limits.CHAT_LENGTH]
            rooms.add(room(match_id), Audience.TABLE, None, text, number, remark)


def room(match_id: str) -> Room:
    return Room(id=match_id, match_id=match_id)
