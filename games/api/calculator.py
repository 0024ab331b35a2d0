from django.utils.translation import gettext as _
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import BearerAuthentication
from accounts.refusal import Refusal
from games.boards.registry import board_of


class Calculator(APIView):
    # It changes nothing, so a cookie that comes with it needs no CSRF token.
    authentication_classes = [BearerAuthentication]
    permission_classes = [AllowAny]

    def post(self, request: Request, game: str) -> Response:
        calculate = board_of(game).calculator
        if calculate is None:
            raise Refusal(404, "not_found", _("This game has no score calculator."))
        return Response(calculate(request.data or {}))
