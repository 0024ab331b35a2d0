"""The games themselves: what they are, what is in their boxes, and their score calculators."""

from typing import get_type_hints

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication.api import BearerAuthentication
from accounts.authentication.scopes import Scope
from accounts.lib.errors import RequestError
from accounts.lib.parsing import shaped
from games.api.schemas import GameSummary, Page
from games.api.serializers import Strict, StrictView
from games.boards.board import Board
from games.boards.registry import BOARDS, board_of
from games.bots.registry import bots_of
from games.schemas import schema_prefix


def _summary(board: Board) -> GameSummary:
    return {
        "id": board.slug,
        "title": str(board.title),
        "seats": list(board.game.seats),
        "bots": list(bots_of(board.slug)),
        "rules_version": board.game.version,
        "rated": not board.game.cooperative,
    }


class Games(StrictView):
    @extend_schema(
        operation_id="listGames",
        summary="List the games",
        tags=["Games"],
        responses={200: Page[GameSummary]},
    )
    def get(self, request: Request) -> Response:
        Strict.read_query(request)
        return Response({"results": [_summary(board) for board in BOARDS.values()], "next": None})


def _variant(board: Board) -> dict[str, str]:
    return {"game": board.slug, "Game": schema_prefix(board.slug), "title": str(board.title)}


class GameDetail(StrictView):
    @staticmethod
    def schema_variants() -> list[dict[str, str]]:
        return [_variant(board) for board in BOARDS.values()]

    @extend_schema(
        operation_id="get{Game}",
        summary="Read about {title} and its box",
        tags=["Games"],
        responses={200: "{Game}Game"},
    )
    def get(self, request: Request, game: str) -> Response:
        Strict.read_query(request)
        board = board_of(game)
        return Response({**_summary(board), **board.content()})


class Calculator(StrictView):
    scope = Scope.READ

    # It changes nothing, so a cookie that comes with it needs no CSRF token.
    authentication_classes = [BearerAuthentication]
    permission_classes = [AllowAny]

    @staticmethod
    def schema_variants() -> list[dict[str, str]]:
        return [_variant(board) for board in BOARDS.values() if board.calculator]

    @extend_schema(
        operation_id="score{Game}",
        summary="Work out a score in {title}",
        tags=["Games"],
        request="{Game}Question",
        responses={200: "{Game}Answer"},
    )
    def post(self, request: Request, game: str) -> Response:
        calculate = board_of(game).calculator
        if calculate is None:
            raise RequestError(404, "not_found", _("This game has no score calculator."))
        return Response(
            calculate(shaped(request.data or {}, get_type_hints(calculate)["question"], "body"))
        )
