"""The analysis of the caller's own seat."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.authentication.scopes import Scope
from accounts.lib.errors import RequestError
from games.api.schemas import conflicts
from games.api.serializers import Invitation, Strict, StrictView
from games.jobs import analysis_requests
from games.jobs.analysis_requests import AnalysisReport


class Analysis(StrictView):
    permission_classes = [IsAuthenticated]
    scope = Scope.PLAY

    @extend_schema(
        operation_id="getAnalysis",
        summary="Read your analysis, as far as it has come",
        tags=["Replay"],
        responses={200: AnalysisReport, 409: conflicts("not_finished", "no_analysis")},
    )
    def get(self, request: Request, match_id: str) -> Response:
        """404 until you have asked for it."""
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

    @extend_schema(
        operation_id="askForAnalysis",
        summary="Have the strong bot judge your decisions",
        tags=["Replay"],
        request=None,
        responses={202: AnalysisReport, 409: conflicts("not_finished", "no_analysis")},
    )
    def post(self, request: Request, match_id: str) -> Response:
        """Asking again changes nothing, unless it has failed: then it carries on."""
        Strict.read(request.data)
        seat = analysis_requests.require_seat(match_id, caller(request).pk)
        analysis_requests.ask(seat)
        return Response(analysis_requests.report(seat), status=202)
