"""The socket that every page of a signed-in player holds: what awaits them, and that they are here.

Each message is the whole state, so a page that has missed one has missed nothing.
"""

import asyncio
import time
from collections.abc import Awaitable
from typing import Any

from django.db.models import Count, Max
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.branding import brand
from accounts.lib.lookups import among
from accounts.models import Notice, Preferences
from accounts.notifications import wording
from accounts.social import presence
from accounts.templatetags.markdown import markdown
from games.boards.registry import BOARDS
from games.consumers.catch_up import Poll
from games.consumers.me import MeSocket, awaited_seat
from games.consumers.messages import Alert, Alerts, Here, NewsKind, SocketSchema
from games.consumers.threads import in_spare_thread, in_thread
from games.models.snapshot import Snapshot

LOW_SECONDS = 30

Tally = tuple[int, int]
"""How many notices are unread, and the id of the newest."""


class AlertSocket(MeSocket):
    schema = SocketSchema(
        path="/ws/alerts/",
        operation_id="watchAlerts",
        summary="Hear what awaits you, in words",
        description="Your turns, low clocks and inbox, as the site's own pages show them.",
        sends=[Alerts],
        receives=[Here],
        login_required=True,
    )

    def __init__(self) -> None:
        super().__init__()
        self.turns: dict[str, Alert] = {}
        self.alarms: dict[str, asyncio.Task[None]] = {}
        self.tally: Tally = (0, 0)
        self.notice: Alert | None = None
        self.sound = self.listening = False
        self.banner = ""

    async def ready(self) -> None:
        self.sound, tally, notice = await in_spare_thread(self._read_inbox)
        self.listening = True
        await self.inbox_changed(tally, notice)
        if not self.gone:
            _inboxes.watch(self)

    async def clean_up(self) -> None:
        _inboxes.forget(self)
        for alarm in self.alarms.values():
            alarm.cancel()
        await super().clean_up()

    async def handle(self, message: dict[str, Any]) -> None:
        if message.get("type") != "here":
            await super().handle(message)
        await in_spare_thread(self._mark_present)

    async def send_news(self, kind: NewsKind, match: Snapshot) -> None:
        """A page needs no envelope, so none is built."""

    async def saw(self, match: Snapshot) -> None:
        if alarm := self.alarms.pop(match.id, None):
            alarm.cancel()
        seat = awaited_seat(match, self.player)
        clock = match.clocks[seat.number] if seat and match.clocks else None
        low = False
        if clock and clock.running and not self.gone:
            spare = clock.remaining - (time.time() - match.taken_at) - LOW_SECONDS
            if not (low := spare <= 0):
                # Timed here, since a browser slows the timers of a hidden tab.
                self.alarms[match.id] = asyncio.create_task(self._warn_in(spare, match))
        await self._set_turn(match.id, _turn(match, low, self.language) if seat else None)

    async def inbox_changed(self, tally: Tally, notice: Alert | None) -> None:
        self.tally, self.notice = tally, notice
        await self.show()

    async def _warn_in(self, seconds: float, match: Snapshot) -> None:
        await asyncio.sleep(seconds)
        await self._set_turn(match.id, _turn(match, low=True, language=self.language))

    async def _set_turn(self, match_id: str, turn: Alert | None) -> None:
        if turn == self.turns.get(match_id):
            return
        if turn:
            self.turns[match_id] = turn
        else:
            del self.turns[match_id]
        if self.listening:
            await self.show()

    async def show(self) -> None:
        self.banner = brand.current().banner
        await self.send_json(
            Alerts(
                type="alerts",
                turns=list(self.turns.values()),
                unread=self.tally[0],
                notice=self.notice,
                sound=self.sound,
                banner=markdown(self.banner) if self.banner else "",
            )
        )

    def _read_inbox(self) -> tuple[bool, Tally, Alert | None]:
        assert self.player is not None
        tally = _tallies([self.player]).get(self.player, (0, 0))
        notice = _notices({self: tally})[self] if tally[0] else None
        return Preferences.of(self.player).sound, tally, notice

    def _mark_present(self) -> None:
        assert self.player is not None
        self.spend_request()
        presence.mark(self.player)


def _turn(match: Snapshot, low: bool, language: str) -> Alert:
    with translation.override(language):
        words = _("Your clock is running low in %s.") if low else _("Your turn in %s.")
        text = words % BOARDS[match.game].title
    url = reverse("match", args=[match.id])
    return Alert(id=match.id, kind="clock" if low else "turn", text=text, url=url)


def _notices(tallies: dict[AlertSocket, Tally]) -> dict[AlertSocket, Alert | None]:
    """Each socket's newest notice. A round's start gives hundreds, so they are read together."""
    newest = Notice.objects.select_related("player")
    notices = list(newest.filter(pk__in=among([number for _count, number in tallies.values()])))
    alerts: dict[tuple[int, str], Alert] = {}
    for language in {socket.language for socket in tallies}:
        with translation.override(language):
            for notice, text in zip(notices, wording.worded(notices), strict=True):
                url = reverse("inbox") if notice.accept_url else notice.url
                alert = Alert(id=str(notice.pk), kind="notice", text=text, url=url)
                alerts[notice.pk, language] = alert
    return {socket: alerts.get((tally[1], socket.language)) for socket, tally in tallies.items()}


def _tallies(players: list[int]) -> dict[int, Tally]:
    unread = Notice.objects.filter(read=False, player__in=among(players)).values_list("player")
    tallies = unread.annotate(Count("id"), Max("id"))
    return {player: (count, newest) for player, count, newest in tallies}


async def _changed(sockets: set[AlertSocket]) -> list[Awaitable[None]]:
    """Any process may write to an inbox, a command too. One query finds them all."""
    readers = {socket: socket.player or 0 for socket in sockets}
    tallies = await in_thread(_tallies, list(set(readers.values())))
    changed = {
        socket: tally
        for socket, player in readers.items()
        if (tally := tallies.get(player, (0, 0))) != socket.tally
    }
    notices = await in_thread(_notices, changed) if changed else {}
    banner = brand.current().banner
    return [
        *(socket.inbox_changed(tally, notices[socket]) for socket, tally in changed.items()),
        *(socket.show() for socket in readers.keys() - changed if socket.banner != banner),
    ]


_inboxes = Poll(_changed)
