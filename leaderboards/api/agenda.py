"""The caller's own leagues and events."""

from typing import Annotated

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from games.api.schemas import CompetitionName, Page
from games.api.serializers import Paged, StrictView, page
from games.schemas import Moment, one_of
from leaderboards.agenda import positions
from leaderboards.agenda.positions import Position
from leaderboards.competitions import chat
from leaderboards.competitions.models import Competition


class MyCompetition(CompetitionName):
    status: Annotated[str, one_of(Competition.Status.values)]
    rank: int | None
    """In a league, within your division. Null until a round or season has begun with you."""
    points: float
    division: str | None
    climb: int
    """The tiers that you would gain if the next season were drawn now, or below 0 lose."""
    deadline: Moment | None
    """Of the round or season that is being played. Null while it is paused."""
    starts_at: Moment | None
    """When the next is to begin."""
    unread: int
    """Lines of its chat."""


class MyCompetitions(StrictView):
    permission_classes = [IsAuthenticated]

    @extend_schema(
        operation_id="listMyCompetitions",
        summary="List your leagues and events, and where you stand",
        tags=["Account"],
        parameters=[Paged],
        responses={200: Page[MyCompetition]},
    )
    def get(self, request: Request) -> Response:
        """Those being played come first. One that has finished stays for 7 days."""
        player, query = caller(request), Paged.read_query(request)
        entries = page(request, query, positions.entries_of(player), lambda entry: entry)
        own = positions.of(entries["results"])
        unread = chat.unread_counts(player.pk, [each.competition.pk for each in own])
        results = [_described(each, unread[each.competition.pk]) for each in own]
        return Response({"results": results, "next": entries["next"]})


def _described(position: Position, unread: int) -> MyCompetition:
    competition, place = position.competition, position.place
    return {
        "kind": competition.kind,
        "slug": competition.slug,
        "name": competition.name,
        "status": competition.status,
        "rank": place.rank if place else None,
        "points": place.points if place else 0.0,
        "division": (place and place.division) or None,
        "climb": place.climb if place else 0,
        "deadline": position.deadline,
        "starts_at": competition.starts_at,
        "unread": unread,
    }
