"""What the sockets of all kinds of room share. No line costs a query for each of its readers."""

from collections import defaultdict
from collections.abc import Awaitable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.utils import translation

from accounts.lib.errors import OUTAGES
from accounts.lib.lookups import among
from accounts.lib.parsing import shaped
from accounts.models import Avoidance
from games.chat import rooms, unread
from games.chat.rooms import Access, Backlog
from games.consumers import push
from games.consumers.base import Socket
from games.consumers.catch_up import Poll
from games.consumers.messages import ChatLines, LinesRemoved, Reading
from games.consumers.threads import in_thread
from games.models import Room


class ChatSocket(Socket):
    access: Access | None = None
    """Once the chat is open."""
    after = 0
    """Lines up to this number are not wanted."""
    seen = marked = 0
    """The room's last number that has been dealt with, and that has been stored as read."""
    reading = False

    async def open_chat(self, access: Access) -> None:
        self.access = access
        # Listen first and read second, so that no line falls between the two.
        await self.listen_to(push.room_group(access.room.pk))
        await self.send_backlog(await in_thread(rooms.backlog, access))
        _poll.watch(self)

    async def send_backlog(self, backlog: Backlog) -> None:
        """A client keeps those of the lines that it lacks."""
        self.seen = max(self.seen, backlog.up_to)
        lines = [line for line in backlog.lines if line.number > self.after]
        await self.send_json(ChatLines(type="chat", lines=lines))
        if backlog.removed:
            await self.send_json(LinesRemoved(type="removed", numbers=backlog.removed))

    async def chat_changed(self, event: dict[str, Any]) -> None:
        # One that comes out of order is left to the catch-up.
        if self.access and self.seen == event["number"] - 1:
            self.seen = event["number"]
            audible = event["audience"] in (None, *self.access.audiences)
            if audible and self.player not in event["deaf"] and not self.closing:
                await self.send(event.get("translated", {}).get(self.language, event["message"]))

    async def handle(self, message: dict[str, Any]) -> None:
        """What is on screen is marked at once. Lines that follow are marked for all together."""
        was_reading, self.reading = self.reading, shaped(message, Reading, "body")["on"]
        if was_reading or self.reading:
            await self._mark_read()

    async def clean_up(self) -> None:
        _poll.forget(self)
        await super().clean_up()
        if self.reading:
            with suppress(*OUTAGES):
                await self._mark_read()

    async def _mark_read(self) -> None:
        if self.access and self.marked < self.seen:
            self.marked = self.seen
            await in_thread(unread.mark, self.access.room.pk, self.player, self.seen)


async def _catch_up(sockets: set[ChatSocket]) -> list[Awaitable[None]]:
    readers = {socket: socket.access for socket in sockets if socket.access}
    latest = await in_thread(_latest, list({access.room.pk for access in readers.values()}))
    # Compared only now, since the pushes that were on their way have come in meanwhile.
    behind = {s: access for s, access in readers.items() if s.seen < latest.get(access.room.pk, 0)}
    backlogs = {}
    for language in {socket.language for socket in behind}:
        alike = {access for socket, access in behind.items() if socket.language == language}
        with translation.override(language):
            backlogs[language] = await in_thread(_backlogs, alike)
    updates = [s.send_backlog(backlogs[s.language][access]) for s, access in behind.items()]
    return [*updates, _mark_read(readers)]


_poll = Poll(_catch_up)


def _latest(ids: list[str]) -> dict[str, int]:
    return dict(Room.objects.filter(pk__in=among(ids)).values_list("pk", "latest"))


def _backlogs(readers: set[Access]) -> dict[Access, Backlog]:
    """Each room is read once, and then each reader's mutes are taken out of it."""
    shared = {each: rooms.backlog(each) for each in {replace(a, reader=None) for a in readers}}
    mutes = Avoidance.objects.filter(player__in=among([a.reader for a in readers if a.reader]))
    muted = set(mutes.values_list("player", "other__username"))
    return {
        access: whole._replace(
            lines=[line for line in whole.lines if (access.reader, line.player) not in muted]
        )
        for access in readers
        for whole in [shared[replace(access, reader=None)]]
    }


async def _mark_read(sockets: Iterable[ChatSocket]) -> None:
    readers: dict[tuple[str, int], list[int]] = defaultdict(list)
    for socket in sockets:
        if socket.access and socket.player and socket.reading and socket.marked < socket.seen:
            socket.marked = socket.seen
            readers[socket.access.room.pk, socket.seen].append(socket.player)
    if readers:
        await in_thread(unread.mark_all, readers)
