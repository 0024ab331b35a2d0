"""A match's chat, and what the routes of all chats share."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.authentication.scopes import Scope
from accounts.lib.errors import OUTAGES
from games.api.schemas import Page, request_example
from games.api.serializers import Invitation, Limited, Strict, StrictView, next_url
from games.chat import match_chat, rooms, unread
from games.chat.rooms import Access, Line


class LinesQuery(Limited):
    after = serializers.IntegerField(
        min_value=0, max_value=10**9, default=0, help_text="Only lines with a higher `number`."
    )


class ChatQuery(LinesQuery, Invitation):
    pass


class NewLine(Strict):
    text = serializers.CharField(allow_blank=True)


def lines_page(request: Request, query: Mapping[str, Any], access: Access) -> Page[Line]:
    found = rooms.read(access, query["after"], query["limit"] + 1)
    if lines := found[: query["limit"]]:
        with suppress(*OUTAGES):  # A site whose disk is full can still be read.
            unread.mark(access.room.pk, access.reader, lines[-1].number)
    more = next_url(request, "after", lines[-1].number) if lines != found else None
    return {"results": lines, "next": more}


class Chat(StrictView):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="listChat",
        summary="Read the chat, oldest first",
        tags=["Playing"],
        parameters=[ChatQuery],
        responses={200: Page[Line]},
    )
    def get(self, request: Request, match_id: str) -> Response:
        """Seats read the room `spectators` only after the end. What you get counts as read."""
        query = ChatQuery.read_query(request)
        access = match_chat.find(match_id, request.user.pk, query["invitation"])
        return Response(lines_page(request, query, access))

    @extend_schema(
        operation_id="sayLine",
        summary="Say a line",
        tags=["Playing"],
        request=NewLine,
        responses={201: Line},
        examples=[request_example({"text": "Good luck!"})],
    )
    def post(self, request: Request, match_id: str) -> Response:
        """A seat that the rules silence gets 403 `silenced`."""
        text, invitation = NewLine.read(request.data)["text"], request.GET.get("invitation", "")
        return Response(match_chat.say(match_id, caller(request), text, invitation), 201)
