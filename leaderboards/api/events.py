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
from leaderboards.api.competitions import (
    EventTerms,
    NewCompetition,
    Start,
    organised,
    standing,
    summary,
    with_organisers,
)
from leaderboards.api.console import Changes
from leaderboards.api.schemas import CANNOT_START, EventDetail, EventRound, EventSummary
from leaderboards.competitions import access, founding, stages
from leaderboards.competitions.models import Competition, Format, Kind, Venue
from leaderboards.events import series
from leaderboards.events.progress import CachedProgress, Progress


class NewEvent(NewCompetition, EventTerms):
    format = serializers.ChoiceField(Format.values)
    venue = serializers.ChoiceField(Venue.values, required=False)


class EventChanges(Changes, EventTerms):
    pass


class EventCopy(EventTerms):
    slug = serializers.CharField(required=False, help_text="Otherwise its own, with a number.")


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
    scope = Scope.ORGANISE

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

    @extend_schema(
        operation_id="changeEvent",
        summary="Change an event's terms",
        tags=["Console"],
        request=EventChanges,
        responses={200: EventDetail, 409: conflicts("competition_over")},
    )
    def patch(self, request: Request, slug: str) -> Response:
        """For an organiser. Only the terms that you send are changed."""
        event = organised(request, Kind.EVENT, slug)
        EventChanges.apply(request, event)
        return Response(_detail(CachedProgress(access.find(Kind.EVENT, slug))))


class Copy(StrictView):
    scope = Scope.ORGANISE

    @extend_schema(
        operation_id="copyEvent",
        summary="Found an event with the terms of this one",
        tags=["Events"],
        request=EventCopy,
        responses={201: EventDetail, 409: conflicts("slug_taken")},
    )
    def post(self, request: Request, slug: str) -> Response:
        """Send the terms that differ. Its entrants, organisers, start and `repeat` are not kept."""
        earlier = access.find(Kind.EVENT, slug)
        changes = EventCopy.read({"time_zone": earlier.time_zone, **request.data})
        return Response(_detail(Progress(series.copy(earlier, caller(request), **changes))), 201)


class Rounds(StrictView):
    scope = Scope.ORGANISE

    @extend_schema(
        operation_id="startRound",
        summary="Pair and start the next round now",
        tags=["Events"],
        request=Start,
        responses={201: EventRound, 409: CANNOT_START},
    )
    def post(self, request: Request, slug: str) -> Response:
        """For an organiser."""
        event = organised(request, Kind.EVENT, slug)
        stage = stages.start_next(event, **Start.read(request.data))
        return Response(_rounds(Progress(event, until=stage))[-1], status=201)


def _summary(event: Competition) -> EventSummary:
    return {
        **summary(event),
        "format": str(event.format),
        "venue": str(event.venue),
        "cut": event.cut,
        "repeat": str(event.repeat) or None,
    }


def _detail(progress: Progress) -> EventDetail:
    later = series.following(progress.event)
    return {
        **_summary(progress.event),
        "planned_rounds": progress.length,
        "next_event": later.slug if later else None,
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
