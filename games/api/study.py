"""Studying a finished match: the analysis of a seat, and playing on from a position."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import asker, caller
from accounts.authentication.scopes import Scope
from accounts.lib.errors import RequestError
from games import limits
from games.api.matches import detail_response
from games.api.schemas import MatchDetail, conflicts, request_example
from games.api.serializers import Invitation, Strict, StrictView
from games.jobs import analysis
from games.jobs.analysis import AnalysisReport
from games.models import Seat
from games.play import writer


class AnalysisQuery(Invitation):
    seat = serializers.IntegerField(
        min_value=0, required=False, help_text="Whose decisions. Your own, unless given."
    )


class NewBranch(Strict):
    move = serializers.IntegerField(
        min_value=0, help_text="The position: how many entries of the log have been played."
    )
    seat = serializers.IntegerField(min_value=0, help_text="The seat that you take.")
    level = serializers.CharField(
        max_length=20,
        default="",
        help_text="Of every bot. Otherwise a bot keeps its seat, and `normal` takes a person's.",
    )


class Analysis(StrictView):
    scope = Scope.PLAY
    write_query = AnalysisQuery

    @extend_schema(
        operation_id="getAnalysis",
        summary="Read a seat's analysis, as far as it has come",
        tags=["Replay"],
        parameters=[AnalysisQuery],
        responses={200: AnalysisReport, 409: conflicts("not_finished", "no_analysis")},
    )
    def get(self, request: Request, match_id: str) -> Response:
        """For whoever may see the replay. 404 until someone has asked for it."""
        if report := analysis.report(_seat(request, match_id)):
            return Response(report)
        raise RequestError(404, "not_found", _("Nobody has asked for an analysis of this seat."))

    @extend_schema(
        operation_id="askForAnalysis",
        summary="Have the strong bot judge a seat's decisions",
        tags=["Replay"],
        parameters=[AnalysisQuery],
        request=None,
        responses={202: AnalysisReport, 409: conflicts("not_finished", "no_analysis")},
    )
    def post(self, request: Request, match_id: str) -> Response:
        """It is made once for all. Asking again changes nothing, or carries on one that failed."""
        Strict.read(request.data)
        seat = _seat(request, match_id)
        analysis.ask(seat, caller(request))
        return Response(analysis.report(seat), status=202)


def _seat(request: Request, match_id: str) -> Seat:
    query = AnalysisQuery.read_query(request)
    return analysis.require_seat(match_id, request.user.pk, query.get("seat"), query["invitation"])


class Branches(StrictView):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="branchMatch",
        summary="Play on from a position of a finished match, against bots",
        tags=["Replay"],
        request=NewBranch,
        responses={201: MatchDetail, 409: conflicts("not_finished")},
        examples=[request_example({"move": 12, "seat": 0})],
    )
    def post(self, request: Request, match_id: str) -> Response:
        """The new match is private, unrated and in no history, and has hints and no clock."""
        body, invitation = NewBranch.read(request.data), request.query_params.get("invitation", "")
        limits.REPLAY_READS.spend(asker(request))
        asked = body["move"], body["seat"], body["level"]
        match = writer.branch(match_id, caller(request), *asked, invitation)
        return detail_response(request, match.id, 201)
