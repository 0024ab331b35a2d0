"""The socket of a league's or an event's chat."""

from collections.abc import Awaitable
from typing import Any
from urllib.parse import parse_qsl

from django.urls import re_path
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from games.chat import unread
from games.consumers.catch_up import Poll
from games.consumers.chat import ChatSocket
from games.consumers.messages import ChatLines, LinesRemoved, Reading, SocketSchema
from games.consumers.threads import in_thread
from leaderboards.competitions import access, chat


class CompetitionChatSocket(ChatSocket):
    schema = SocketSchema(
        path="/ws/{kind}/{slug}/chat/",
        operation_id="watchCompetitionChat",
        summary="Read the chat of a league or an event",
        description="For entrants and organisers. Say a line over HTTP.",
        sends=[ChatLines, LinesRemoved],
        receives=[Reading],
        parameters=[
            {
                "name": "kind",
                "in": "path",
                "required": True,
                "schema": {"type": "string", "enum": ["leagues", "events"]},
            },
            {"name": "slug", "in": "path", "required": True, "schema": {"type": "string"}},
            {
                "name": "unread",
                "in": "query",
                "description": "Leave out the lines that you have read.",
                "schema": {"type": "boolean"},
            },
        ],
        login_required=True,
    )

    competition = 0

    async def opened(self) -> None:
        if self.player is None:
            raise RequestError(401, "not_authenticated", _("Sign in, or send a token."))
        named = self.scope["url_route"]["kwargs"]
        competition = await in_thread(access.find, named["kind"], named["slug"])
        self.competition = competition.pk
        own = await in_thread(chat.access, competition, self.player)
        if ("unread", "true") in parse_qsl(self.scope["query_string"].decode("latin-1")):
            self.after = await in_thread(unread.read_up_to, own.room.pk, self.player)
        await self.open_chat(own)
        _members.watch(self)

    async def clean_up(self) -> None:
        _members.forget(self)
        await super().clean_up()

    async def turn_away(self) -> None:
        with translation.override(self.language):
            await self.close_with(chat.not_admitted())


async def _no_longer_admitted(sockets: set[CompetitionChatSocket]) -> list[Awaitable[None]]:
    asking = {socket: (socket.competition, socket.player or 0) for socket in sockets}
    admitted = await in_thread(chat.admitted, set(asking.values()))
    return [socket.turn_away() for socket, pair in asking.items() if pair not in admitted]


_members = Poll(_no_longer_admitted)

_socket: Any = CompetitionChatSocket.as_asgi()
routes = [re_path(r"^ws/(?P<kind>league|event)s/(?P<slug>[-\w]{1,50})/chat/\Z", _socket)]
