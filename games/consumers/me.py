"""The socket for all of a player's matches: each start, turn and end.

It listens in on the pushes that those matches send anyway, so a move costs nothing more.
"""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _

from accounts.lib.errors import OUTAGES, RequestError
from accounts.lib.lookups import among
from games.consumers import catch_up, push
from games.consumers.base import Socket
from games.consumers.catch_up import Poll
from games.consumers.match import unpack
from games.consumers.messages import MatchNews, NewsKind, Ready, SocketSchema
from games.consumers.threads import in_spare_thread, in_thread
from games.models import Seat, Status
from games.models.known_game import with_rules
from games.models.snapshot import SeatSnapshot, Snapshot
from games.play.envelope import envelope

_RUNNING = (Status.PLAYING, Status.SCORING)


def awaited_seat(match: Snapshot, player: int | None) -> SeatSnapshot | None:
    own = match.seat_of(player)
    if own is None or own.stand_in or match.status != Status.PLAYING:
        return None
    return own if own.number in match.rules.awaiting(match.position) else None


class Following:
    """What one socket has sent of one match."""

    def __init__(self, socket: "MeSocket", match_id: str) -> None:
        self.socket, self.match_id = socket, match_id
        self.changes_seen = -1
        self.turn_sent: int | None = None
        self.over = False
        self.sending = asyncio.Lock()  # A push and the catch-up may come together.

    async def show(self, snapshot: Snapshot) -> None:
        async with self.sending:
            if self.over or snapshot.changes <= self.changes_seen:
                return
            if snapshot.status == Status.OPEN:
                return  # A late push from before the start.
            for kind in self._news(snapshot):
                await self.socket.send_news(kind, snapshot)
            await self.socket.saw(snapshot)
            if self.over:
                await self.socket.drop(self)

    def _news(self, match: Snapshot) -> list[NewsKind]:
        """It depends on the reader's own seat alone, so it cannot betray an unnoticed move."""
        first, self.changes_seen = self.changes_seen < 0, match.changes
        own = match.seat_of(self.socket.player)
        self.over = own is None or match.status not in _RUNNING
        if own is None:
            return [] if first else ["replaced"]
        news: list[NewsKind] = ["start"] if first else []
        turn = own.turn if awaited_seat(match, self.socket.player) else None
        if turn not in (None, self.turn_sent):
            news.append("turn")
        self.turn_sent = turn
        return [*news, "end"] if self.over else news


class MeSocket(Socket):
    schema = SocketSchema(
        path="/ws/me/",
        operation_id="watchMyMatches",
        summary="Hear of your own starts, turns and ends",
        description="One socket serves all of a bot's matches. "
        "Move over HTTP or the match's own socket.",
        sends=[MatchNews, Ready],
        login_required=True,
    )

    def __init__(self) -> None:
        super().__init__()
        self.following: dict[str, Following] = {}
        self.gone = False

    async def opened(self) -> None:
        if self.player is None:
            raise RequestError(401, "not_authenticated", _("Sign in, or send a token."))
        await self.listen_to(push.player_group(self.player))
        for _player, match_id in await in_spare_thread(_seats_of, [self.player]):
            await self.follow(match_id)
            await self.drained()
        await self.ready()
        _poll.watch(self)

    async def ready(self) -> None:
        await self.send_json(Ready(type="ready"))

    async def saw(self, match: Snapshot) -> None:
        """Each change to a followed match, news or not."""

    async def clean_up(self) -> None:
        self.gone = True
        _poll.forget(self)
        for each in self.following.values():
            catch_up.forget(each)
        await super().clean_up()

    async def seat_given(self, event: dict[str, Any]) -> None:
        with suppress(*OUTAGES):  # The catch-up will read it.
            await self.follow(event["match"])

    async def match_changed(self, event: dict[str, Any]) -> None:
        snapshot = unpack(event["snapshot"])
        # Until its first reading, a push might be from before this player had the seat.
        if (following := self.following.get(snapshot.id)) and following.changes_seen >= 0:
            await following.show(snapshot)

    async def follow(self, match_id: str) -> None:
        if self.gone or match_id in self.following:
            return
        following = self.following[match_id] = Following(self, match_id)
        catch_up.watch(following)
        # Listen first and read second, so that no change falls between the two.
        await self.listen_to(push.match_group(match_id))
        if snapshot := await catch_up.snapshot_of(match_id):
            await following.show(snapshot)

    async def drop(self, following: Following) -> None:
        catch_up.forget(following)
        del self.following[following.match_id]
        await self.stop_listening_to(push.match_group(following.match_id))

    async def send_news(self, kind: NewsKind, match: Snapshot) -> None:
        # One who has lost the seat may have lost the right to look with it.
        seen = None if kind == "replaced" else envelope(match, self.player)
        await self.send_json(MatchNews(type=kind, id=match.id, match=seen))


def _seats_of(players: list[int]) -> list[tuple[int, str]]:
    running = Seat.objects.filter(with_rules("match__"), match__status__in=_RUNNING).order_by("id")
    return list(running.filter(player__in=among(players)).values_list("player", "match"))


async def _not_followed(sockets: set[MeSocket]) -> list[Awaitable[None]]:
    # What was followed before the query may end during it, and must not start again.
    before = {socket: set(socket.following) for socket in sockets}
    matches: dict[int | None, list[str]] = {}
    for player, match_id in await in_thread(_seats_of, list({each.player for each in before})):
        matches.setdefault(player, []).append(match_id)
    return [
        socket.follow(match_id)
        for socket, followed in before.items()
        for match_id in matches.get(socket.player, ())
        if match_id not in followed
    ]


_poll = Poll(_not_followed)
