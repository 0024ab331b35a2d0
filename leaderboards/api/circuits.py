"""A club's circuits, and their standings."""

from typing import Any, TypedDict

from django.db.models import Prefetch
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.lib.parsing import shaped
from games.api.schemas import Page, conflicts, request_example
from games.api.serializers import Paged, Strict, page
from leaderboards.api.clubs import TAGS, Organising
from leaderboards.clubs import access, circuit_standings, circuits
from leaderboards.clubs.models import Circuit
from leaderboards.competitions.founding import LONGEST_NAME
from leaderboards.competitions.models import Competition


class CircuitSummary(TypedDict):
    slug: str
    name: str
    events: list[str]
    """Their slugs."""
    best_of: int | None
    """How many of a player's events count. Null counts all."""
    points: list[float] | None
    """By rank in an event. Null takes the event's own points."""


class CircuitResult(TypedDict):
    event: str
    rank: int
    points: float
    counted: bool
    """Whether it is among the player's best."""


class CircuitRow(TypedDict):
    rank: int
    name: str
    player: str | None
    """Null for someone who has no account."""
    bot_account: bool
    points: float
    results: list[CircuitResult]


class CircuitDetail(CircuitSummary):
    standings: list[CircuitRow]


class CircuitChange(Strict):
    name = serializers.CharField(max_length=LONGEST_NAME, required=False)
    events = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="The slugs of all its events."
    )
    best_of = serializers.IntegerField(
        min_value=1, max_value=circuits.MOST_EVENTS, required=False, allow_null=True
    )
    points = serializers.ListField(
        child=serializers.FloatField(),
        required=False,
        allow_null=True,
        help_text="By rank in an event, such as 25, 18, 15. Any lower rank earns none.",
    )

    def to_internal_value(self, data: Any) -> Any:
        shaped(data.get("events", []), list[str], "events")
        return super().to_internal_value(data)


class NewCircuit(CircuitChange):
    slug = serializers.CharField()
    name = serializers.CharField(max_length=LONGEST_NAME)


class Circuits(Organising):
    @extend_schema(
        operation_id="listCircuits",
        summary="List a club's circuits, newest first",
        tags=TAGS,
        parameters=[Paged],
        responses={200: Page[CircuitSummary]},
    )
    def get(self, request: Request, slug: str) -> Response:
        query = Paged.read_query(request)
        events = Prefetch("events", Competition.objects.only("slug").order_by("id"))
        listed = access.find(slug).circuits.prefetch_related(events).order_by("-id")
        return Response(page(request, query, listed, lambda c: _summary(c, list(c.events.all()))))

    @extend_schema(
        operation_id="createCircuit",
        summary="Make a circuit of the club's events",
        tags=TAGS,
        request=NewCircuit,
        responses={201: CircuitDetail, 409: conflicts("slug_taken", "too_many_circuits")},
        examples=[
            request_example({"slug": "winter", "name": "Winter", "events": [], "best_of": 3})
        ],
    )
    def post(self, request: Request, slug: str) -> Response:
        """For a leader."""
        made = circuits.create(access.find(slug), caller(request), **NewCircuit.read(request.data))
        return Response(_circuit(made), status=201)


class OneCircuit(Organising):
    @extend_schema(
        operation_id="getCircuit",
        summary="Read a circuit's standings",
        tags=TAGS,
        responses={200: CircuitDetail},
    )
    def get(self, request: Request, slug: str, circuit: str) -> Response:
        Strict.read_query(request)
        return Response(_circuit(circuits.find(access.find(slug), circuit)))

    @extend_schema(
        operation_id="changeCircuit",
        summary="Change a circuit",
        tags=TAGS,
        request=CircuitChange,
        responses={200: CircuitDetail},
    )
    def patch(self, request: Request, slug: str, circuit: str) -> Response:
        """For a leader."""
        found, changes = circuits.find(access.find(slug), circuit), CircuitChange.read(request.data)
        return Response(_circuit(circuits.change(found, caller(request), **changes)))

    @extend_schema(
        operation_id="deleteCircuit", summary="Delete a circuit", tags=TAGS, responses={204: None}
    )
    def delete(self, request: Request, slug: str, circuit: str) -> Response:
        """For a leader. Its events stay."""
        circuits.delete(circuits.find(access.find(slug), circuit), caller(request))
        return Response(status=204)


def _summary(circuit: Circuit, events: list[Competition]) -> CircuitSummary:
    return {
        "slug": circuit.slug,
        "name": circuit.name,
        "events": [event.slug for event in events],
        "best_of": circuit.best_of,
        "points": circuit.points,
    }


def _circuit(circuit: Circuit) -> CircuitDetail:
    events = circuit_standings.events_of(circuit)
    rows = circuit_standings.standings(circuit, events)
    return {**_summary(circuit, events), "standings": [_row(row) for row in rows]}


def _row(row: circuit_standings.Row) -> CircuitRow:
    return {
        "rank": row.rank,
        "name": row.name,
        "player": row.player.username if row.player else None,
        "bot_account": bool(row.player and row.player.is_bot),
        "points": float(row.points),
        "results": [
            {"event": r.event.slug, "rank": r.rank, "points": float(r.points), "counted": r.counted}
            for r in row.results
        ],
    }


urlpatterns = [
    path("clubs/<slug:slug>/circuits/", Circuits.as_view()),
    path("clubs/<slug:slug>/circuits/<slug:circuit>/", OneCircuit.as_view()),
]
