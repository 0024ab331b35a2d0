from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.scopes import Scope
from games.api.serializers import Invitation, Strict, StrictView
from games.jobs import hints


class Hint(StrictView):
    permission_classes = [IsAuthenticated]
    scope = Scope.PLAY

    def get(self, request: Request, match_id: str) -> Response:
        Invitation.read_query(request)
        return Response(hints.read(match_id, caller(request).pk))

    def post(self, request: Request, match_id: str) -> Response:
        Strict.read(request.data)
        return Response(hints.ask(match_id, caller(request).pk), 202)
