from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.scopes import Scope
from games import chat
from games.api.serializers import Limited, Strict, StrictView, next_url
from games.play import queries


class ChatQuery(Limited):
    after = serializers.IntegerField(min_value=0, max_value=10**9, default=0)
    invitation = serializers.CharField(default="", allow_blank=True)


class NewLine(Strict):
    text = serializers.CharField(allow_blank=True)


class Chat(StrictView):
    scope = Scope.PLAY

    def get(self, request: Request, match_id: str) -> Response:
        query, reader = ChatQuery.read_query(request), request.user.pk
        match, seats = queries.visible(match_id, reader, query["invitation"])
        found = chat.read(match.snapshot(seats), reader, query["after"], query["limit"] + 1)
        lines = found[: query["limit"]]
        more = next_url(request, "after", lines[-1].number) if lines != found else None
        return Response({"results": lines, "next": more})

    def post(self, request: Request, match_id: str) -> Response:
        text, invitation = NewLine.read(request.data)["text"], request.GET.get("invitation", "")
        return Response(chat.say(match_id, caller(request), text, invitation), 201)
