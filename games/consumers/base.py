"""What all of our sockets share: who is reading, JSON within limits, and errors as messages."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NoReturn

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.authentication import scopes, tokens
from accounts.authentication.sockets import caller_of
from accounts.lib import rate_limits
from accounts.lib.client_address import network_of
from accounts.lib.errors import OUTAGES, RequestError, invalid, unavailable
from accounts.lib.parsing import encode_json, read_json
from accounts.lib.rate_limits import Allowance
from accounts.models import Token
from accounts.moderation import restrictions
from games.consumers import push
from games.consumers.catch_up import Poll
from games.consumers.messages import Pong, SocketError
from games.consumers.threads import in_spare_thread, in_thread

MOST_SOCKETS = 500
"""For one player on one server."""

SOCKETS_FOR_ADDRESS = 2000
"""For all who have no account at one address, on one server."""

_open: Counter[int | str] = Counter()

# Errors that no limit on requests would ever put a stop to.
_UNCOUNTED = ("invalid", "too_large", "throttled")


class Socket(AsyncWebsocketConsumer):
    player: int | None = None
    token: Token | None = None
    joined: frozenset[str] = frozenset()
    closing = False
    counted_as: int | str | None = None

    def __init__(self) -> None:
        super().__init__()
        # Polls are shared, and run in the language of the socket that happened to start them.
        self.language = translation.get_language()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """As the stock method, which makes a task and a thread hop for each message."""
        layer: Any = get_channel_layer()
        self.scope, self.base_send, self.channel_layer = scope, send, layer
        self.channel_name = await layer.new_channel()
        self.idle_talk, self._one_at_a_time = Allowance(), asyncio.Lock()
        try:
            async with asyncio.TaskGroup() as both:
                both.create_task(self._dispatch_from(partial(layer.receive, self.channel_name)))
                await self._dispatch_from(receive)
        except* StopConsumer:
            pass
        finally:
            # Channels leaves out `disconnect` when a consumer raises, or when Daphne cancels it.
            await self.clean_up()

    async def _dispatch_from(self, source: Callable[[], Awaitable[dict[str, Any]]]) -> NoReturn:
        while True:
            message = await source()
            async with self._one_at_a_time:
                if translation.get_language() != self.language:  # Each task has its own.
                    translation.activate(self.language)
                await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        push.use_running_loop()
        await self.accept()
        try:
            with _outage_as_error():
                self.player, self.token, self.language = await caller_of(self.scope)
                translation.activate(self.language)
                await in_spare_thread(self.spend_request)
                self._count_in()
                if self.player:
                    _signed_in.watch(self)
                    await self.listen_to(push.account_group(self.player))
                if self.token:
                    await self.listen_to(push.token_group(self.token.pk))
                await self.opened()
        except RequestError as error:
            await self.close_with(error)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.closing:
            return  # A client can put off the closing, and go on sending.
        try:
            message = read_json(text_data.encode() if text_data else bytes_data or b"")
            idle = message.get("type") != "move"
            if message.get("type") == "ping":
                await self.send_json(Pong(type="pong"))
            else:
                with _outage_as_error():
                    await self.handle(message)
        except RequestError as error:
            idle = error.code in _UNCOUNTED
            await self.send_error(error)
        if idle and not self.idle_talk.covers():
            words = _("Too many pings and refused messages.")
            await self.close_with(
                RequestError(429, "throttled", words, limit="messages", retry_after=10)
            )

    async def opened(self) -> None:
        raise NotImplementedError

    async def handle(self, message: dict[str, Any]) -> None:
        raise invalid(_("This socket takes only pings."))

    async def clean_up(self) -> None:
        if self.counted_as is not None:
            _open[self.counted_as] -= 1
            if not _open[self.counted_as]:
                del _open[self.counted_as]
        _signed_in.forget(self)
        # All at once: each may wait for Redis, and Daphne cancels a socket that is slow to end.
        await asyncio.gather(*map(self.stop_listening_to, self.joined))

    async def token_revoked(self, event: object = None) -> None:
        with translation.override(self.language):
            await self.close_with(tokens.unknown())

    async def standing_changed(self, event: object = None) -> None:
        with translation.override(self.language), suppress(*OUTAGES):  # The poll will ask again.
            for error in (await in_thread(restrictions.shut_out, [self.player])).values():
                await self.close_with(error)

    async def account_deleted(self, event: object) -> None:
        await self.close_with(restrictions.deleted())

    async def session_ended(self, event: object) -> None:
        """A cookie is read only on connecting. Pages come back, and show theirs again."""
        if not (self.token or self.closing):
            self.closing = True
            await self.close()

    async def listen_to(self, group: str) -> None:
        self.joined |= {group}
        await self.channel_layer.group_add(group, self.channel_name)

    async def stop_listening_to(self, group: str) -> None:
        self.joined -= {group}
        await self.channel_layer.group_discard(group, self.channel_name)

    async def send_json(self, message: object) -> None:
        if not self.closing:
            await self.send(encode_json(message).decode())

    async def drained(self) -> None:
        """Waits for a slow reader. Never call it from a poll, which other sockets share."""
        drain: Any = {"type": "websocket.drain"}
        await self.base_send(drain)

    async def send_error(self, error: RequestError) -> None:
        message: SocketError = {"type": "error", **error.as_json()}
        await self.send_json(message)

    async def close_with(self, error: RequestError) -> None:
        """Says why, and then nothing more, however long the closing takes."""
        if not self.closing:
            await self.send_error(error)
            self.closing = True
            await self.close(4000 + error.status)

    def spend_request(self) -> None:
        rate_limits.spend_request(self.player, self._address())

    def require(self, scope: scopes.Scope) -> None:
        if self.token:
            scopes.require(self.token.scopes, scope)

    def _count_in(self) -> None:
        caller = self.player or network_of(self._address())
        most = MOST_SOCKETS if self.player else SOCKETS_FOR_ADDRESS
        if _open[caller] >= most:
            words = _("You have %d sockets open, which is the most. Close one first.")
            raise RequestError(429, "throttled", words % most, limit="sockets", retry_after=10)
        _open[caller] += 1
        self.counted_as = caller

    def _address(self) -> str:
        client = self.scope.get("client")
        return str(client[0]) if client else ""


@contextmanager
def _outage_as_error() -> Iterator[None]:
    try:
        yield
    except OUTAGES as error:
        raise unavailable(error) from None


async def _revoked(sockets: set[Socket]) -> list[Awaitable[None]]:
    held = {socket: socket.token.pk for socket in sockets if socket.token}
    good = await in_thread(tokens.still_good, set(held.values()))
    return [socket.token_revoked() for socket, token in held.items() if token not in good]


async def _shut_out(sockets: set[Socket]) -> list[Awaitable[None]]:
    players = {socket: socket.player for socket in sockets if socket.player}
    refused = await in_thread(restrictions.shut_out, set(players.values()))
    out = {socket for socket, player in players.items() if player in refused}
    revoked = await _revoked(players.keys() - out)
    return [*revoked, *(socket.standing_changed() for socket in out)]


_signed_in = Poll(_shut_out)
