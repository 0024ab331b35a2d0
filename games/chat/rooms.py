"""Reading, adding and removing lines, in a room of any kind."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from django.conf import settings
from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _
from msgspec import Struct

from accounts.lib.errors import RequestError, invalid
from accounts.lib.parsing import one_line
from accounts.models import Player
from accounts.moderation.restrictions import require_voice
from accounts.social import blocking
from games import limits, signals
from games.boards import remarks
from games.models import Audience, ChatLine, Room
from games.play.store.transaction import after_commit, writing
from games.schemas import Moment, one_of

BACKLOG = 100


class Line(Struct, frozen=True):
    number: int
    """Rises within a chat. A line may come twice, so keep them by this."""
    room: Annotated[str, one_of(Audience.values)]
    seat: int | None
    player: str
    bot: bool
    text: str
    """A built-in bot's remark is in the reader's language."""
    at: Moment


@dataclass(frozen=True)
class Access:
    """What one reader may read of a room, which need not be stored yet."""

    room: Room
    reader: int | None
    audiences: tuple[str, ...]

    @property
    def lines(self) -> QuerySet[ChatLine]:
        """Also those of players whom the reader has muted, and may want to report."""
        lines = ChatLine.objects.filter(room=self.room, audience__in=self.audiences, removed=False)
        return lines.select_related("player")


class Backlog(NamedTuple):
    up_to: int
    lines: list[Line]
    removed: list[int]


def read(access: Access, after: int | None, most: int = BACKLOG) -> list[Line]:
    """The lines that follow `after`, or with None the latest."""
    lines = access.lines
    if access.reader is not None:
        lines = lines.exclude(player__in=blocking.muted_by(access.reader))
    if after is None:
        return [_line(line) for line in reversed(lines.order_by("-number")[:most])]
    return [_line(line) for line in lines.filter(number__gt=after).order_by("number")[:most]]


def backlog(access: Access) -> Backlog:
    """What brings a page up to date, whatever it has missed."""
    if not (room := Room.objects.filter(pk=access.room.pk).first()):
        return Backlog(0, [], [])
    lines = read(access, None)
    removed = room.lines.filter(removed=True).order_by("-number").values_list("number", flat=True)
    return Backlog(max([room.latest, *(n.number for n in lines)]), lines, list(removed[:BACKLOG]))


def checked(player: Player, text: str) -> str:
    """The text as it is to be stored, if this player may say anything now."""
    text = one_line(text)
    if not text:
        raise invalid(_("Write something first."))
    if len(text) > limits.CHAT_LENGTH:
        words = _("A line holds at most %(most)d characters, and this has %(length)d.")
        raise invalid(words % {"most": limits.CHAT_LENGTH, "length": len(text)})
    limits.CHAT_LINES.spend(player.pk)
    require_voice(player)
    return text


def add(
    room: Room,
    audience: Audience,
    player: Player | None,
    text: str,
    seat: int | None = None,
    remark: remarks.Remark | None = None,
) -> Line:
    """Call it in a transaction, with a player's text `checked`."""
    stored = ChatLine.objects.create(
        room=room,
        number=_next_number(room),
        audience=audience,
        seat=seat,
        player=player,
        text=text,
        remark=remark,
    )
    line = _line(stored)
    deaf = blocking.muters_of(player.pk) if player else []
    translated = {code: _line_in(code, stored) for code, _name in settings.LANGUAGES if remark}
    after_commit(signals.line_said, room=room.pk, line=line, translated=translated, deaf=deaf)
    return line


def remove(room: Room, number: int) -> None:
    """It takes a number as a line does, so that a socket can tell when it has missed it."""
    with writing():
        taken = _next_number(room)
        if not room.lines.filter(number=number, removed=False).update(removed=True):
            raise RequestError(404, "not_found", _("There is no such line in this chat."))
        after_commit(signals.line_removed, room=room.pk, number=taken, removed=number)


def _next_number(room: Room) -> int:
    """The room stays locked, so that its lines are committed in the order of their numbers."""
    owner = {"match_id": room.match_id, "league": room.league, "event": room.event}
    stored, _new = Room.objects.select_for_update(no_key=True).get_or_create(owner, pk=room.pk)
    stored.latest += 1
    stored.save(update_fields=["latest"])
    return stored.latest


def _line(line: ChatLine) -> Line:
    bot = line.player is None or line.player.is_bot
    text = remarks.in_words(line.remark, line.text)
    return Line(line.number, str(line.audience), line.seat, line.speaker, bot, text, line.at)


def _line_in(language: str, line: ChatLine) -> Line:
    with translation.override(language):
        return _line(line)
