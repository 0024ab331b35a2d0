"""Taking a seat, moving, asking for a hint, and leaving."""

import time

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.authentication.scopes import Scope
from accounts.lib.parsing import shaped
from games.api.matches import detail_response
from games.api.schemas import MatchDetail, conflicts, request_example
from games.api.serializers import Invitation, Strict, StrictView
from games.history.summary import MatchSummary, summary
from games.jobs import hints
from games.jobs.hints import Advice
from games.models import Match
from games.play import metrics, queries, writer
from games.play.envelope import Envelope, envelope
from games.schemas import MoveRequest


class BotLevel(Strict):
    level = serializers.CharField(default="normal")


class Join(StrictView):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="joinTable",
        summary="Take a free seat",
        tags=["Playing"],
        request=Invitation,
        responses={200: MatchDetail, 409: conflicts("table_full", "table_closed", "already_tried")},
    )
    def post(self, request: Request, match_id: str) -> Response:
        """Joining again changes nothing. A private table or a rematch needs its invitation."""
        sent = Invitation.read(request.data)["invitation"] or request.GET.get("invitation", "")
        writer.join(match_id, caller(request), sent)
        return detail_response(request, match_id)


class AddBot(StrictView):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="addBot",
        summary="Give a free seat to a bot",
        tags=["Playing"],
        request=BotLevel,
        responses={200: MatchDetail, 409: conflicts("table_full", "table_closed")},
        examples=[request_example({"level": "easy"})],
    )
    def post(self, request: Request, match_id: str) -> Response:
        """For the host."""
        writer.add_bot(match_id, caller(request), BotLevel.read(request.data)["level"])
        return detail_response(request, match_id)


class Leave(StrictView):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="leaveTable",
        summary="Leave before the start",
        tags=["Playing"],
        request=None,
        responses={200: MatchSummary, 409: conflicts("already_started")},
    )
    def post(self, request: Request, match_id: str) -> Response:
        """The last person to leave closes the table. A private one gets a new invitation."""
        Strict.read(request.data)
        writer.leave(match_id, caller(request))
        return Response(summary(Match.objects.get(pk=match_id)))


class RenewInvitation(StrictView):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="renewInvitation",
        summary="Replace the invitation",
        tags=["Playing"],
        request=None,
        responses={200: MatchDetail, 409: conflicts("no_invitation")},
    )
    def post(self, request: Request, match_id: str) -> Response:
        """For the host, or after the start any seat. The old one stops working, on sockets too."""
        Strict.read(request.data)
        writer.renew_invitation(match_id, caller(request))
        return detail_response(request, match_id)


class Resign(StrictView):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="resign",
        summary="Resign",
        tags=["Playing"],
        request=None,
        responses={200: MatchDetail, 409: conflicts("not_playing")},
    )
    def post(self, request: Request, match_id: str) -> Response:
        """A bot finishes for the seat, which is placed last.

        A rated match among people, outside a competition, is aborted if they all leave it before
        their third move.
        """
        Strict.read(request.data)
        writer.resign(match_id, caller(request))
        return detail_response(request, match_id)


class ComeBack(StrictView):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="returnToSeat",
        summary="Take back a seat whose time ran out",
        tags=["Playing"],
        request=None,
        responses={200: Envelope, 409: conflicts("cannot_return")},
    )
    def post(self, request: Request, match_id: str) -> Response:
        Strict.read(request.data)
        player = caller(request)
        return Response(envelope(writer.come_back(match_id, player), player.pk))


class Rematch(StrictView):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="rematch",
        summary="Open or join a rematch",
        tags=["Playing"],
        request=None,
        responses={200: MatchDetail, 409: conflicts("not_finished")},
    )
    def post(self, request: Request, match_id: str) -> Response:
        """Responds with the new match."""
        Strict.read(request.data)
        return detail_response(request, writer.rematch(match_id, caller(request)).id)


class View(StrictView):
    @extend_schema(
        operation_id="getView",
        summary="See the match from your seat",
        tags=["Playing"],
        responses={200: Envelope},
    )
    def get(self, request: Request, match_id: str) -> Response:
        """With no seat you see what a spectator does."""
        invitation = Invitation.read_query(request)["invitation"]
        match, seats = queries.visible(match_id, request.user.pk, invitation)
        return Response(envelope(match.snapshot(seats), request.user.pk))


class Moves(StrictView):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="makeMove",
        summary="Make a move",
        tags=["Playing"],
        request=MoveRequest,
        responses={200: Envelope, 409: conflicts("turn_conflict")},
    )
    def post(self, request: Request, match_id: str) -> Response:
        """Responds once the move is stored.

        Always sending an entry of `legal` finishes any game. A move that the rules forbid gives 400
        `illegal_move`: look again and choose anew.
        """
        began = time.perf_counter()
        sent, player = shaped(request.data, MoveRequest, "body"), caller(request).pk
        result = envelope(writer.move(match_id, player, sent.turn, sent.move), player)
        metrics.http_move(time.perf_counter() - began)
        return Response(result)


class Hint(StrictView):
    permission_classes = [IsAuthenticated]
    scope = Scope.PLAY

    @extend_schema(
        operation_id="getHint",
        summary="Read your latest hint",
        tags=["Playing"],
        responses={200: Advice},
    )
    def get(self, request: Request, match_id: str) -> Response:
        Invitation.read_query(request)
        return Response(hints.read(match_id, caller(request).pk))

    @extend_schema(
        operation_id="askForHint",
        summary="Ask for a hint in a practice match",
        tags=["Playing"],
        request=None,
        responses={202: Advice, 409: conflicts("not_awaited")},
    )
    def post(self, request: Request, match_id: str) -> Response:
        """Asking again in the same position is the same hint."""
        Strict.read(request.data)
        return Response(hints.ask(match_id, caller(request).pk), 202)
