"""The chat of a league or an event."""

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.authentication.scopes import Scope
from games.api.chat import LinesQuery, NewLine, lines_page
from games.api.schemas import Page, request_example
from games.chat.rooms import Line
from leaderboards.api.competitions import CompetitionView
from leaderboards.competitions import access, chat


class Chat(CompetitionView):
    permission_classes = [IsAuthenticated]
    scope = Scope.PLAY

    @extend_schema(
        operation_id="list{Competition}Chat",
        summary="Read its chat, oldest first",
        tags=["{Competition}s"],
        parameters=[LinesQuery],
        responses={200: Page[Line]},
    )
    def get(self, request: Request, kind: str, slug: str) -> Response:
        """For entrants and organisers. The lines that you get count as read."""
        own = chat.access(access.find(kind, slug), caller(request).pk)
        return Response(lines_page(request, LinesQuery.read_query(request), own))

    @extend_schema(
        operation_id="say{Competition}Line",
        summary="Say a line",
        tags=["{Competition}s"],
        request=NewLine,
        responses={201: Line},
        examples=[request_example({"text": "Good luck!"})],
    )
    def post(self, request: Request, kind: str, slug: str) -> Response:
        """Anyone but an entrant or an organiser gets 403 `not_entered`."""
        text = NewLine.read(request.data)["text"]
        return Response(chat.say(access.find(kind, slug), caller(request), text), 201)


class ChatLine(CompetitionView):
    scope = Scope.ORGANISE

    @extend_schema(
        operation_id="remove{Competition}Line",
        summary="Remove a line of its chat",
        tags=["{Competition}s"],
        responses={204: None},
    )
    def delete(self, request: Request, kind: str, slug: str, number: int) -> Response:
        chat.remove(access.find(kind, slug), caller(request), number)
        return Response(status=204)
