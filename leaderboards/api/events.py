"""Founding an event, starting its rounds, and reading how it stands."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.authentication.scopes import Scope
from games.api.schemas import Page, conflicts, request_example
from games.api.serializers import GameFilter, Strict, StrictView, page
from games.boards.registry import BOARDS
from leaderboards.api.competitions import NewCompetition, standing, summary, with_organisers
from leaderboards.api.schemas import CANNOT_START, EventDetail, EventRound, EventSummary
from leaderboards.competitions import access, founding, stages
from leaderboards.competitions.models import Competition, Format, Kind
from leaderboards.events.progress import CachedProgress, Progress


class NewEvent(NewCompetition):
    format = serializers.ChoiceField(Format.values)
    rounds = serializers.IntegerField(
        min_value=1, max_value=founding.MOST_ROUNDS, required=False, allow_null=True
    )


class EventsQuery(GameFilter):
    status = serializers.ChoiceField(
        Competition.Status.values, required=False, help_text="Only those with this status."
    )


class Events(StrictView):
    scope = Scope.ORGANISE

    @extend_schema(
        operation_id="listEvents",
        summary="List events, newest first",
        tags=["Events"],
        parameters=[EventsQuery],
        responses={200: Page[EventSummary]},
    )
    def get(self, request: Request) -> Response:
        query = EventsQuery.read_query(request)
        filters = {name: query[name] for name in ("game", "status") if name in query}
        events = Competition.objects.filter(kind=Kind.EVENT, **filters).order_by("-id")
        return Response(page(request, query, with_organisers(events), _summary))

    @extend_schema(
        operation_id="foundEvent",
        summary="Found an event",
        tags=["Events"],
        request=NewEvent,
        responses={201: EventDetail, 409: conflicts("slug_taken")},
        examples=[
            request_example(
                {
                    "slug": "spring-open",
                    "name": "Spring Open",
                    "game": next(iter(BOARDS)),
                    "seats": 4,
                    "format": "swiss",
                    "rounds": 3,
                }
            )
        ],
    )
    def post(self, request: Request) -> Response:
        """You become its organiser, without being entered."""
        event = founding.found_event(caller(request), **NewEvent.read(request.data))
        return Response(_detail(Progress(event)), status=201)


class Event(StrictView):
    @extend_schema(
        operation_id="getEvent",
        summary="Read an event's rounds and standings",
        tags=["Events"],
        responses={200: EventDetail},
    )
    def get(self, request: Request, slug: str) -> Response:
        Strict.read_query(request)
        event = access.find(Kind.EVENT, slug)
        stages.catch_up(event)
        return Response(_detail(CachedProgress(event)))


class Rounds(StrictView):
    scope = Scope.ORGANISE

    @extend_schema(
        operation_id="startRound",
        summary="Pair and start the next round now",
        tags=["Events"],
        request=None,
        responses={201: EventRound, 409: CANNOT_START},
    )
    def post(self, request: Request, slug: str) -> Response:
        """For an organiser."""
        event = access.find(Kind.EVENT, slug)
        access.require_organiser(event, caller(request))
        Strict.read(request.data)
        stage = stages.start_next(event)
        return Response(_rounds(Progress(event, until=stage))[-1], status=201)


def _summary(event: Competition) -> EventSummary:
    return {**summary(event), "format": str(event.format)}


def _detail(progress: Progress) -> EventDetail:
    return {
        **_summary(progress.event),
        "planned_rounds": progress.length,
        "rounds": _rounds(progress),
        "standings": [standing(row, progress.entries[row.who]) for row in progress.standings],
        "winners": [str(progress.entries[entry]) for entry in progress.winners],
    }


def _rounds(progress: Progress) -> list[EventRound]:
    return [
        {
            "number": stage.number,
            "status": stage.status,
            "deadline": stage.deadline,
            "matches": [sitting.match for sitting in sittings if sitting.match],
            "byes": [str(progress.entries[s.lineup[0]]) for s in sittings if s.bye],
        }
        for stage, sittings in zip(progress.stages, progress.rounds, strict=True)
    ]
