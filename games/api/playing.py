"""Taking a seat, moving, and leaving."""

import time

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.scopes import Scope
from games.api.matches import detail_response
from games.api.serializers import Invitation, Strict, StrictView
from games.history.summary import summary
from games.models import Match
from games.play import metrics, queries, writer
from games.play.envelope import envelope
from games.play.move_request import read_move


class BotLevel(Strict):
    level = serializers.CharField(default="normal")


class Join(StrictView):
    scope = Scope.PLAY

    def post(self, request: Request, match_id: str) -> Response:
        sent = Invitation.read(request.data)["invitation"] or request.GET.get("invitation", "")
        writer.join(match_id, caller(request), sent)
        return detail_response(request, match_id)


class AddBot(StrictView):
    scope = Scope.PLAY

    def post(self, request: Request, match_id: str) -> Response:
        writer.add_bot(match_id, caller(request), BotLevel.read(request.data)["level"])
        return detail_response(request, match_id)


class Leave(StrictView):
    scope = Scope.PLAY

    def post(self, request: Request, match_id: str) -> Response:
        Strict.read(request.data)
        writer.leave(match_id, caller(request))
        return Response(summary(Match.objects.get(pk=match_id)))


class RenewInvitation(StrictView):
    scope = Scope.PLAY

    def post(self, request: Request, match_id: str) -> Response:
        Strict.read(request.data)
        writer.renew_invitation(match_id, caller(request))
        return detail_response(request, match_id)


class Resign(StrictView):
    scope = Scope.PLAY

    def post(self, request: Request, match_id: str) -> Response:
        Strict.read(request.data)
        writer.resign(match_id, caller(request))
        return detail_response(request, match_id)


class ComeBack(StrictView):
    scope = Scope.PLAY

    def post(self, request: Request, match_id: str) -> Response:
        Strict.read(request.data)
        player = caller(request)
        return Response(envelope(writer.come_back(match_id, player), player.pk))


class Rematch(StrictView):
    scope = Scope.PLAY

    def post(self, request: Request, match_id: str) -> Response:
        Strict.read(request.data)
        return detail_response(request, writer.rematch(match_id, caller(request)).id)


class View(StrictView):
    def get(self, request: Request, match_id: str) -> Response:
        invitation = Invitation.read_query(request)["invitation"]
        match, seats = queries.visible(match_id, request.user.pk, invitation)
        return Response(envelope(match.snapshot(seats), request.user.pk))


class Moves(StrictView):
    scope = Scope.PLAY

    def post(self, request: Request, match_id: str) -> Response:
        began = time.perf_counter()
        sent, player = read_move(request.data), caller(request).pk
        answer = envelope(writer.move(match_id, player, sent.turn, sent.move), player)
        metrics.http_move(time.perf_counter() - began)
        return Response(answer)
