"""The caller's own account."""

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.authentication.scopes import Scope
from accounts.models import Token
from games.api.schemas import Account, conflicts
from games.api.serializers import Strict, StrictView
from games.play import bot_accounts


class Me(StrictView):
    permission_classes = [IsAuthenticated]

    @extend_schema(
        operation_id="getAccount",
        summary="See who you are",
        tags=["Account"],
        responses={200: Account},
    )
    def get(self, request: Request) -> Response:
        Strict.read_query(request)
        return Response(_account(request))


class BecomeBot(StrictView):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="becomeBot",
        summary="Make this a bot account",
        tags=["Account"],
        request=None,
        responses={200: Account, 409: conflicts("has_played")},
    )
    def post(self, request: Request) -> Response:
        """It cannot be undone."""
        Strict.read(request.data)
        bot_accounts.convert(caller(request))
        return Response(_account(request))


def _account(request: Request) -> Account:
    player, token = caller(request), request.auth
    return {
        "player": player.username,
        "bot_account": player.is_bot,
        "staff": player.is_staff,
        "joined_at": player.date_joined,
        "token": {"name": token.name, "scopes": token.scopes} if isinstance(token, Token) else None,
    }
