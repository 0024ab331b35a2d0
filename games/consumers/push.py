"""Pushing changes to sockets through the channel layer, from any thread and without waiting."""

import asyncio
import logging
import threading
from functools import partial
from typing import Any

import msgspec
from allauth.account.signals import password_changed, password_reset, password_set
from channels.layers import get_channel_layer
from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from accounts.lib.parsing import encode_json
from accounts.models import Player, Token
from accounts.signals import leaving, suspension_changed
from games import signals
from games.chat.rooms import Line
from games.consumers.messages import ChatLines, LinesRemoved
from games.models.snapshot import Snapshot

logger = logging.getLogger(__name__)

LOBBY = "lobby"

_loop: asyncio.AbstractEventLoop | None = None
_starting = threading.Lock()
_sending: set[asyncio.Task[None]] = set()  # The loop alone would let them be collected.


@receiver(signals.match_changed)
def push_match(snapshot: Snapshot, **_: Any) -> None:
    # The snapshot stays among our own processes. Each socket builds its reader's envelope from it.
    message = {"type": "match.changed", "snapshot": msgspec.msgpack.encode(snapshot)}
    send(match_group(snapshot.id), message)


@receiver(signals.line_said)
def push_line(
    room: str, line: Line, translated: dict[str, Line], deaf: list[int], **_: Any
) -> None:
    said = ChatLines(type="chat", lines=[line])
    others = {
        language: encode_json(ChatLines(type="chat", lines=[each])).decode()
        for language, each in translated.items()
    }
    _push_chat(room, said, number=line.number, audience=line.room, deaf=deaf, translated=others)


@receiver(signals.line_removed)
def push_removal(room: str, number: int, removed: int, **_: Any) -> None:
    gone = LinesRemoved(type="removed", numbers=[removed])
    _push_chat(room, gone, number=number, audience=None, deaf=[])


def _push_chat(room: str, message: object, **facts: object) -> None:
    """It is encoded here, once for all of the room's sockets."""
    text = encode_json(message).decode()
    send(room_group(room), {"type": "chat.changed", "message": text, **facts})


@receiver(signals.tables_changed)
def push_lobby(**_: Any) -> None:
    send(LOBBY, {"type": "tables.changed"})


@receiver(signals.seats_given)
def push_seats(match_id: str, players: list[int], **_: Any) -> None:
    for player in players:
        send(player_group(player), {"type": "seat.given", "match": match_id})


@receiver(post_delete, sender=Token)
def push_revocation(instance: Token, **_: Any) -> None:
    transaction.on_commit(partial(send, token_group(instance.pk), {"type": "token.revoked"}))


@receiver(suspension_changed)
def push_suspension(player: int, **_: Any) -> None:
    send(account_group(player), {"type": "standing.changed"})


@receiver(leaving)
def push_deletion(player: Player, **_: Any) -> None:
    send(account_group(player.pk), {"type": "account.deleted"})


@receiver([user_logged_out, password_changed, password_reset, password_set])
def push_sign_out(user: Player | None, **_: Any) -> None:
    if user:
        # The session is emptied just after this signal, and a page waits before it comes back.
        send(account_group(user.pk), {"type": "session.ended"})


def match_group(match_id: str) -> str:
    return f"match.{match_id}"


def room_group(room: str) -> str:
    return f"room.{room}"


def player_group(player: int) -> str:
    return f"player.{player}"


def account_group(player: int) -> str:
    """Every socket of theirs, of whatever kind."""
    return f"account.{player}"


def token_group(token: int) -> str:
    return f"token.{token}"


def send(group: str, message: dict[str, Any]) -> None:
    _pushing_loop().call_soon_threadsafe(_begin, group, message)


def _begin(group: str, message: dict[str, Any]) -> None:
    _sending.add(task := asyncio.create_task(_send(group, message)))
    task.add_done_callback(_sending.discard)


async def _send(group: str, message: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    try:
        await layer.group_send(group, message)
    except Exception as error:
        logger.warning("A push to %s was lost, and its readers will catch up: %s", group, error)


def _pushing_loop() -> asyncio.AbstractEventLoop:
    """A process with no sockets, such as a worker, runs a loop just for pushes."""
    global _loop
    with _starting:
        if _loop is None or _loop.is_closed():
            # Imported here: a command that ends while that thread loads Rust code would abort.
            get_channel_layer()
            _loop = asyncio.new_event_loop()
            threading.Thread(target=_loop.run_forever, name="pushes", daemon=True).start()
        return _loop


def use_running_loop() -> None:
    """The in-process layer is not thread-safe, so pushes go through the loop of its sockets."""
    global _loop
    _loop = asyncio.get_running_loop()
