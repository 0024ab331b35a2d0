"""The socket of one match: it takes moves, and sends views and chat."""

import time
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl

import msgspec
from django.utils.translation import gettext as _

from accounts.authentication.scopes import Scope
from accounts.lib.errors import RequestError
from accounts.lib.parsing import shaped
from games.chat import match_chat, rooms
from games.consumers import catch_up, push
from games.consumers.chat import ChatSocket
from games.consumers.messages import ChatLines, Reading, SocketSchema
from games.consumers.threads import in_spare_thread, in_thread
from games.models.snapshot import Snapshot
from games.play import metrics, queries, writer
from games.play.envelope import Envelope, envelope
from games.schemas import MoveRequest


class MatchSocket(ChatSocket):
    schema = SocketSchema(
        path="/ws/matches/{match_id}/",
        operation_id="watchMatch",
        summary="Play or watch a match, and read its chat",
        description="Sends the envelope on connecting and after each change. Takes "
        '`{"type": "move", "turn", "move"}`, and replies with a view or an error.',
        sends=[Envelope, ChatLines],
        receives=[MoveRequest, Reading],
        parameters=[
            {"name": "match_id", "in": "path", "required": True, "schema": {"type": "string"}},
            {"name": "invitation", "in": "query", "schema": {"type": "string"}},
            {
                "name": "chat",
                "in": "query",
                "description": "Send the chat too.",
                "schema": {"type": "boolean"},
            },
        ],
    )

    match_id = invitation = ""
    latest: Snapshot | None = None
    seq = -1

    async def opened(self) -> None:
        self.match_id = self.scope["url_route"]["kwargs"]["match_id"]
        # Listen first and read second, so that no change falls between the two.
        await self.listen_to(push.match_group(self.match_id))
        query = dict(parse_qsl(self.scope["query_string"].decode("latin-1")))
        self.invitation = invitation = query.get("invitation", "")
        match, seats = await in_spare_thread(
            queries.visible, self.match_id, self.player, invitation
        )
        await self.show(match.snapshot(seats))
        if query.get("chat") == "true" and self.latest:
            await self.open_chat(match_chat.access(self.latest, self.player))
        catch_up.watch(self)

    async def handle(self, message: dict[str, Any]) -> None:
        if message.get("type") == "reading":
            await super().handle(message)
            return
        began = time.perf_counter()
        await self.show(await in_thread(self._move, message), always=True)
        metrics.socket_move(time.perf_counter() - began)

    def _move(self, message: dict[str, Any]) -> Snapshot:
        self.spend_request()
        self.require(Scope.PLAY)
        request = shaped(message, MoveRequest, "body")
        if self.player is None:
            raise RequestError(403, "not_seated", _("Sign in, or send a token, to move."))
        return writer.move(self.match_id, self.player, request.turn, request.move)

    async def match_changed(self, event: dict[str, Any]) -> None:
        if self.latest is not None:
            await self.show(unpack(event["snapshot"]))

    async def show(self, snapshot: Snapshot, always: bool = False) -> None:
        """Sends the newest envelope, unless this reader has it. Pushes may come in any order."""
        if self.latest is None or snapshot.changes > self.latest.changes:
            self.latest = snapshot
        try:
            queries.require_admitted(self.latest, self.player, self.invitation)
        except RequestError as error:
            await self.close_with(error)  # It is sealed now, or they left, or the link was renewed.
            return
        seq = self.latest.seq_for(self.player)
        if always or seq > self.seq:
            self.seq = seq
            await self.send_json(envelope(self.latest, self.player))
        if self.access and self.access.audiences != match_chat.audiences(self.latest, self.player):
            self.access = match_chat.access(self.latest, self.player)
            if self.seen:
                await self.send_backlog(await in_thread(rooms.backlog, self.access))

    async def clean_up(self) -> None:
        catch_up.forget(self)
        await super().clean_up()

    @property
    def changes_seen(self) -> int:
        return self.latest.changes if self.latest else -1


@lru_cache(maxsize=64)
def unpack(packed: bytes) -> Snapshot:
    """Every socket at a table gets the same bytes, and they share one reading."""
    return msgspec.msgpack.decode(packed, type=Snapshot)
