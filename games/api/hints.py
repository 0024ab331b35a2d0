from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.authentication.scopes import Scope
from games.api.schemas import conflicts
from games.api.serializers import Invitation, Strict, StrictView
from games.jobs import hints
from games.jobs.hints import Advice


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
