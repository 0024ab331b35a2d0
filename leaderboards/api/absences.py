"""A player's notice that they will miss a round or a season."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.authentication.scopes import Scope
from games.api.schemas import Page, conflicts
from games.api.serializers import Paged, Strict, page
from leaderboards.api.competitions import CompetitionView
from leaderboards.api.schemas import AbsenceRecord
from leaderboards.competitions import absences, access

TOO_LATE = ("not_entered", "already_begun", "competition_over")


class NewAbsence(Strict):
    number = serializers.IntegerField(
        min_value=1, required=False, help_text="That of the round or season. Otherwise the next."
    )


class Absences(CompetitionView):
    permission_classes = [IsAuthenticated]
    scope = Scope.PLAY

    @extend_schema(
        operation_id="list{Competition}Absences",
        summary="List what you have said that you will miss of the {competition}",
        tags=["{Competition}s"],
        parameters=[Paged],
        responses={200: Page[AbsenceRecord]},
    )
    def get(self, request: Request, kind: str, slug: str) -> Response:
        own = absences.of(access.find(kind, slug)).filter(entry__player=caller(request))
        query = Paged.read_query(request)
        return Response(page(request, query, own, lambda each: AbsenceRecord(number=each.number)))

    @extend_schema(
        operation_id="missPartOf{Competition}",
        summary="Say that you will miss a round or a season of the {competition}",
        tags=["{Competition}s"],
        request=NewAbsence,
        responses={201: AbsenceRecord, 409: conflicts("cannot_miss", *TOO_LATE)},
    )
    def post(self, request: Request, kind: str, slug: str) -> Response:
        """You stay entered, and are not paired for it. A league keeps your place."""
        competition, sent = access.find(kind, slug), NewAbsence.read(request.data)
        number = absences.declare(competition, caller(request), sent.get("number"))
        return Response(AbsenceRecord(number=number), status=201)


class Absence(CompetitionView):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="takeBack{Competition}Absence",
        summary="Say that you will play in the {competition} after all",
        tags=["{Competition}s"],
        responses={204: None, 409: conflicts(*TOO_LATE)},
    )
    def delete(self, request: Request, kind: str, slug: str, number: int) -> Response:
        absences.take_back(access.find(kind, slug), caller(request), number)
        return Response(status=204)
