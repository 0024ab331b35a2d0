"""A reader's line to one match."""

from functools import lru_cache
from typing import Any
from urllib.parse import parse_qs

import msgspec
from django.utils.translation import gettext as _

from accounts.refusal import Refusal
from games import finding, play
from games.envelope import envelope
from games.live import catch_up, push
from games.live.socket import Socket, in_thread
from games.move_request import read_move
from games.snapshot import Snapshot


@lru_cache(maxsize=64)
def _decode(packed: bytes) -> Snapshot:
    """Every socket at a table gets the same bytes, and they share one reading."""
    return msgspec.msgpack.decode(packed, type=Snapshot)


class MatchSocket(Socket):
    match_id = ""
    latest: Snapshot | None = None
    seq = -1

    async def opened(self) -> None:
        self.match_id = self.scope["url_route"]["kwargs"]["match_id"]
        # Listen first and read second, so that no change falls between the two.
        await self.listen_to(push.match_group(self.match_id))
        await self.show(await in_thread(self._read))
        catch_up.watch(self)

    async def disconnect(self, code: int) -> None:
        catch_up.forget(self)
        await super().disconnect(code)

    async def heard(self, message: dict[str, Any]) -> None:
        await self.show(await in_thread(self._move, message), always=True)

    async def match_changed(self, event: dict[str, Any]) -> None:
        if self.latest is not None:
            await self.show(_decode(event["snapshot"]))

    async def show(self, snapshot: Snapshot, always: bool = False) -> None:
        """Sends the newest envelope, unless this reader has it. Pushes may come in any order."""
        if self.latest is None or snapshot.changes > self.latest.changes:
            self.latest = snapshot
        seq = self.latest.seq_for(self.player)
        if always or seq > self.seq:
            self.seq = seq
            await self.say(envelope(self.latest, self.player))

    @property
    def changes_seen(self) -> int:
        return self.latest.changes if self.latest else -1

    def _read(self) -> Snapshot:
        query = parse_qs(self.scope["query_string"].decode("latin-1"))
        match, seats = finding.visible(self.match_id, self.player, query.get("invitation", [""])[0])
        return match.snapshot(seats)

    def _move(self, message: dict[str, Any]) -> Snapshot:
        self.spend_request()
        request = read_move(message)
        if self.player is None:
            raise Refusal(403, "not_seated", _("Sign in, or send a token, to move."))
        return play.move(self.match_id, self.player, request.turn, request.move)
