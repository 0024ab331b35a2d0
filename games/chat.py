"""Talk at a table. Seats have one room and spectators another, which seats read after the end."""

from typing import Annotated

from django.utils.translation import gettext as _
from msgspec import Struct

from accounts.authentication import guests
from accounts.lib.errors import RequestError, invalid
from accounts.lib.parsing import one_line
from accounts.models import Player
from accounts.moderation.restrictions import require_voice
from accounts.social import blocking
from games import limits, signals
from games.boards.registry import in_words
from games.models import UNFINISHED, ChatLine, Room, Seat
from games.models.snapshot import Snapshot
from games.play import queries
from games.play.envelope import silence
from games.play.store import sql
from games.play.store.transaction import Change, after_commit, locked
from games.rules.protocol import RulesError
from games.schemas import Moment, one_of

BACKLOG = 100


class Line(Struct, frozen=True):
    number: int
    """Rises within a match. A line may come twice, so keep them by this."""
    room: Annotated[str, one_of(Room.values)]
    seat: int | None
    player: str
    bot: bool
    text: str
    at: Moment


def say(match_id: str, player: Player, text: str, invitation: str = "") -> Line:
    text = one_line(text)
    if not text:
        raise invalid(_("Write something first."))
    if len(text) > limits.CHAT_LENGTH:
        words = _("A line holds at most %(most)d characters, and this has %(length)d.")
        raise invalid(words % {"most": limits.CHAT_LENGTH, "length": len(text)})
    limits.CHAT_LINES.spend(player.pk)
    require_voice(player)
    with locked(match_id) as change:
        queries.require_visible(change.match, change.seats, player.pk, invitation)
        seat = change.seat_of(player.pk)
        if not seat:
            guests.require_member(player)
        if seat and (code := silence(change.snapshot(), seat.number)):
            raise RequestError(403, "silenced", in_words(change.match.game, RulesError(code)))
        return _add(change, player, seat, text)


def say_for_bot(match_id: str, number: int, text: str) -> None:
    """A line that the rules forbid by now is dropped."""
    with locked(match_id) as change:
        if not silence(change.snapshot(), number):
            _add(change, None, change.seats[number], text[: limits.CHAT_LENGTH])


def rooms_of(match: Snapshot, reader: int | None) -> list[str]:
    """Someone who is not signed in could be a seat, so they hear no more than one."""
    watching = reader is not None and match.seat_of(reader) is None
    return list(Room.values) if watching or match.status not in UNFINISHED else [Room.TABLE]


def read(match: Snapshot, reader: int | None, after: int | None, most: int = BACKLOG) -> list[Line]:
    """The lines that follow `after`, or with None the latest."""
    lines = ChatLine.objects.filter(match_id=match.id, room__in=rooms_of(match, reader))
    lines = lines.select_related("player")
    if reader is not None:
        lines = lines.exclude(player__in=blocking.muted_by(reader))
    if after is None:
        return [_line(line) for line in reversed(lines.order_by("-number")[:most])]
    return [_line(line) for line in lines.filter(number__gt=after).order_by("number")[:most]]


def _add(change: Change, player: Player | None, seat: Seat | None, text: str) -> Line:
    match = change.match
    match.lines += 1
    sql.update(match, "lines")
    stored = ChatLine.objects.create(
        match=match,
        number=match.lines,
        room=Room.TABLE if seat else Room.SPECTATORS,
        seat=seat.number if seat else None,
        player=player,
        text=text,
    )
    line = _line(stored)
    deaf = blocking.muters_of(player.pk) if player else []
    after_commit(signals.line_said, match_id=match.id, line=line, deaf=deaf)
    return line


def _line(line: ChatLine) -> Line:
    bot = line.player is None or line.player.is_bot
    return Line(line.number, str(line.room), line.seat, line.speaker, bot, line.text, line.at)
