"""The analysis of the caller's own seat."""

from django.utils.translation import gettext as _
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.lib.errors import RequestError
from accounts.scopes import Scope
from games.api.serializers import Invitation, Strict, StrictView
from games.jobs import analysis_requests


class Analysis(StrictView):
    permission_classes = [IsAuthenticated]
    scope = Scope.PLAY

    def get(self, request: Request, match_id: str) -> Response:
        Invitation.read_query(request)
        if not (
            report := analysis_requests.report(
                analysis_requests.require_seat(match_id, caller(request).pk)
            )
        ):
            raise RequestError(
                404, "not_found", _("You have not asked for an analysis of this match.")
            )
        return Response(report)

    def post(self, request: Request, match_id: str) -> Response:
        Strict.read(request.data)
        seat = analysis_requests.require_seat(match_id, caller(request).pk)
        analysis_requests.ask(seat)
        return Response(analysis_requests.report(seat), status=202)
