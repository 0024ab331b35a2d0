"""A match's chat."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.authentication.scopes import Scope
from games import chat
from games.api.schemas import Page, request_example
from games.api.serializers import Invitation, Limited, Strict, StrictView, next_url
from games.chat import Line
from games.play import queries


class ChatQuery(Limited, Invitation):
    after = serializers.IntegerField(
        min_value=0, max_value=10**9, default=0, help_text="Only lines with a higher `number`."
    )


class NewLine(Strict):
    text = serializers.CharField(allow_blank=True)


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
        """Seats read the room `spectators` only after the end."""
        query, reader = ChatQuery.read_query(request), request.user.pk
        match, seats = queries.visible(match_id, reader, query["invitation"])
        found = chat.read(match.snapshot(seats), reader, query["after"], query["limit"] + 1)
        lines = found[: query["limit"]]
        more = next_url(request, "after", lines[-1].number) if lines != found else None
        return Response({"results": lines, "next": more})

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
        return Response(chat.say(match_id, caller(request), text, invitation), 201)
