"""Rulings on matches, and requests for a substitute."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.authentication.scopes import Scope
from games.api.schemas import Page, conflicts, request_example
from games.api.serializers import Invitation, Paged, Strict, StrictView, page
from leaderboards import rulings
from leaderboards.api.competitions import CompetitionView, organised
from leaderboards.api.schemas import RulingRecord, SubstituteRequest
from leaderboards.competitions import access
from leaderboards.console import people
from leaderboards.rulings import adjustments, record, substitutes
from leaderboards.rulings.details import NEEDS, require_exactly
from leaderboards.rulings.models import Action, Ruling
from leaderboards.rulings.wording import sentence, worded


class NewRuling(Strict):
    action = serializers.ChoiceField(list(map(str, NEEDS)))
    reason = serializers.CharField()
    places = serializers.JSONField(
        required=False, help_text="For `set-places`: a list of places by seat, such as 1, 1, 3."
    )
    seat = serializers.IntegerField(required=False, help_text="For `add-time` and `substitute`.")
    seconds = serializers.IntegerField(required=False, help_text="For `add-time`.")
    player = serializers.CharField(required=False, help_text="For `substitute`.")
    ruling = serializers.IntegerField(required=False, help_text="For `undo`: its `id`.")


class PointsRuling(Strict):
    action = serializers.ChoiceField([Action.ADD_POINTS.value, Action.UNDO.value])
    reason = serializers.CharField()
    entrant = serializers.IntegerField(required=False, help_text="For `add-points`: their `id`.")
    points = serializers.FloatField(
        required=False, help_text="For `add-points`. A negative number takes them away."
    )
    ruling = serializers.IntegerField(required=False, help_text="For `undo`: its `id`.")


class WantedSubstitute(Strict):
    wanted = serializers.BooleanField(default=True, help_text="False takes the request back.")


class MatchQuery(Paged, Invitation):
    pass


def describe(ruling: Ruling, summary: str) -> RulingRecord:
    return {
        "id": ruling.pk,
        "match": ruling.match_id,
        "action": str(ruling.action),
        "summary": summary,
        "reason": ruling.reason,
        "by": ruling.by.username,
        "staff": ruling.by_staff,
        "at": ruling.at,
        "undone": ruling.undone,
        "places": ruling.places,
        "seat": ruling.seat,
        "seconds": ruling.seconds,
        "player": ruling.player.username if ruling.player else None,
        "replaced": ruling.replaced.username if ruling.replaced else None,
        "entrant": ruling.entry_id,
        "points": ruling.points,
        "ruling": ruling.undoes_id,
    }


def _page(request: Request, query: dict[str, Any], found: QuerySet[Ruling]) -> Page[RulingRecord]:
    listed = page(request, query, found, lambda ruling: ruling)
    return {
        "results": [describe(*each) for each in worded(listed["results"])],
        "next": listed["next"],
    }


class MatchRulings(StrictView):
    scope = Scope.ORGANISE

    @extend_schema(
        operation_id="listMatchRulings",
        summary="List a match's rulings, newest first",
        tags=["Rulings"],
        parameters=[MatchQuery],
        responses={200: Page[RulingRecord]},
    )
    def get(self, request: Request, match_id: str) -> Response:
        query = MatchQuery.read_query(request)
        _match, found = record.of_match(match_id, request.user, query["invitation"])
        return Response(_page(request, query, found))

    @extend_schema(
        operation_id="makeRuling",
        summary="Rule on a match",
        tags=["Rulings"],
        request=NewRuling,
        responses={
            201: RulingRecord,
            409: conflicts(
                "no_change",
                "not_started",
                "not_playing",
                "not_finished",
                "not_entered",
                "is_organiser",
                "already_tried",
                "seat_in_use",
                "superseded",
            ),
        },
        examples=[
            request_example({"action": "void", "reason": "Two seats were played from one account."})
        ],
    )
    def post(self, request: Request, match_id: str) -> Response:
        """For its organiser, or staff.

        Each action takes exactly the fields that name it. Whoever has or had a seat gets 403
        `own_table`, unless they give time to another seat.
        """
        ruling = rulings.issue(match_id, caller(request), **NewRuling.read(request.data))
        return Response(describe(ruling, sentence(ruling)), status=201)


class SubstituteRequests(StrictView):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="askForSubstitute",
        summary="Ask the organisers for a substitute",
        tags=["Rulings"],
        request=WantedSubstitute,
        responses={200: SubstituteRequest, 409: conflicts("not_playing")},
    )
    def post(self, request: Request, match_id: str) -> Response:
        """In a league or an event. Your clock runs on until they seat one."""
        wanted = WantedSubstitute.read(request.data)["wanted"]
        substitutes.request(match_id, caller(request), wanted)
        return Response(SubstituteRequest(wanted=wanted))


class CompetitionRulings(CompetitionView):
    scope = Scope.ORGANISE

    @extend_schema(
        operation_id="list{Competition}Rulings",
        summary="List its rulings, newest first",
        tags=["{Competition}s"],
        parameters=[Paged],
        responses={200: Page[RulingRecord]},
    )
    def get(self, request: Request, kind: str, slug: str) -> Response:
        found = record.of_competition(access.find(kind, slug), request.user)
        return Response(_page(request, Paged.read_query(request), found))

    @extend_schema(
        operation_id="ruleOn{Competition}Points",
        summary="Add points to an entrant's in the {competition}, or take them away",
        tags=["Rulings"],
        request=PointsRuling,
        responses={201: RulingRecord, 409: conflicts("no_change", "not_entered")},
    )
    def post(self, request: Request, kind: str, slug: str) -> Response:
        """For an organiser. Raising your own points or lowering a rival's gives 403 `own_table`."""
        competition, by = organised(request, kind, slug), caller(request)
        sent = PointsRuling.read(request.data)
        action, reason = sent.pop("action"), sent.pop("reason")
        require_exactly(
            action, ["ruling"] if action == Action.UNDO else ["entrant", "points"], sent
        )
        if action == Action.UNDO:
            ruling = adjustments.undo(competition, by, sent["ruling"], reason)
        else:
            entry = people.find(competition, sent["entrant"])
            ruling = adjustments.add(competition, by, entry, sent["points"], reason)
        return Response(describe(ruling, sentence(ruling)), status=201)


class Rulings(StrictView):
    @extend_schema(
        operation_id="listRulings",
        summary="List the rulings on public matches",
        tags=["Rulings"],
        parameters=[Paged],
        responses={200: Page[RulingRecord]},
    )
    def get(self, request: Request) -> Response:
        return Response(_page(request, Paged.read_query(request), record.public()))
