"""Clubs, their members and their circuits."""

from typing import Annotated, Any, TypedDict

from django.db.models import Prefetch
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.authentication.scopes import Scope
from accounts.lib.parsing import shaped
from games.api.schemas import Page, conflicts, request_example
from games.api.serializers import Paged, Strict, StrictView, page
from games.schemas import Moment, one_of
from leaderboards.clubs import access, circuit_standings, circuits, founding, members
from leaderboards.clubs.models import Circuit, Club, Joining, Membership
from leaderboards.competitions.founding import LONGEST_DESCRIPTION, LONGEST_NAME
from leaderboards.competitions.models import Competition
from leaderboards.files.naming import Directory

TAGS = ["Clubs"]


class ClubSummary(TypedDict):
    slug: str
    name: str
    description: str
    """In Markdown."""
    joining: Annotated[str, one_of(Joining.values)]
    members: int
    leaders: list[str]
    demo: bool
    """Whether it is demo data."""


class ClubLink(TypedDict):
    """Whoever has either joins at once."""

    invitation: str
    """For the body of `join/`."""
    url: str


class ClubMember(TypedDict):
    player: str
    bot_account: bool
    leader: bool
    status: Annotated[str, one_of(Membership.Status.values)]
    since: Moment
    """When it got that status."""


class ClubLeft(TypedDict):
    player: str
    leader: bool
    status: Annotated[str, one_of(["left"])]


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


class ClubChange(Strict):
    name = serializers.CharField(max_length=LONGEST_NAME, required=False)
    description = serializers.CharField(
        max_length=LONGEST_DESCRIPTION, allow_blank=True, required=False
    )
    joining = serializers.ChoiceField(Joining.values, required=False)


class NewClub(ClubChange):
    slug = serializers.CharField()
    name = serializers.CharField(max_length=LONGEST_NAME)


class ClubsQuery(Paged):
    player = serializers.CharField(required=False, help_text="Only this player's clubs.")


class ClubJoining(Strict):
    invitation = serializers.CharField(
        default="", allow_blank=True, help_text="The key in the club's link."
    )


class NewMember(Strict):
    player = serializers.CharField()


class MemberChange(Strict):
    leader = serializers.BooleanField()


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


class Organising(StrictView):
    scope = Scope.ORGANISE


class Clubs(Organising):
    @extend_schema(
        operation_id="listClubs",
        summary="List clubs, oldest first",
        tags=TAGS,
        parameters=[ClubsQuery],
        responses={200: Page[ClubSummary]},
    )
    def get(self, request: Request) -> Response:
        query = ClubsQuery.read_query(request)
        clubs = Club.objects.all()
        if "player" in query:
            clubs = access.joined_by(Directory().find(query["player"], closed=True))
        clubs = access.with_counts(clubs).prefetch_related(Club.prefetch_leaders())
        return Response(page(request, query, clubs.order_by("id"), _club))

    @extend_schema(
        operation_id="foundClub",
        summary="Found a club",
        tags=TAGS,
        request=NewClub,
        responses={201: ClubSummary, 409: conflicts("slug_taken", "too_many_clubs")},
        examples=[request_example({"slug": "owls", "name": "Night Owls", "joining": "approval"})],
    )
    def post(self, request: Request) -> Response:
        """You become its first leader."""
        club = founding.found(caller(request), **NewClub.read(request.data))
        return Response(_club(club), status=201)


class OneClub(Organising):
    @extend_schema(
        operation_id="getClub", summary="Read a club", tags=TAGS, responses={200: ClubSummary}
    )
    def get(self, request: Request, slug: str) -> Response:
        Strict.read_query(request)
        return Response(_club(access.find(slug)))

    @extend_schema(
        operation_id="changeClub",
        summary="Change a club",
        tags=TAGS,
        request=ClubChange,
        responses={200: ClubSummary},
    )
    def patch(self, request: Request, slug: str) -> Response:
        """For a leader."""
        changes = ClubChange.read(request.data)
        return Response(_club(founding.change(access.find(slug), caller(request), **changes)))

    @extend_schema(
        operation_id="deleteClub",
        summary="Delete a club that has no leagues or events",
        tags=TAGS,
        responses={204: None, 409: conflicts("club_in_use")},
    )
    def delete(self, request: Request, slug: str) -> Response:
        """For a leader."""
        founding.delete(access.find(slug), caller(request))
        return Response(status=204)


class Link(Organising):
    read_scope = Scope.ORGANISE
    permission_classes = [IsAuthenticated]

    @extend_schema(
        operation_id="getClubLink",
        summary="Read the link for joining",
        tags=TAGS,
        responses={200: ClubLink},
    )
    def get(self, request: Request, slug: str) -> Response:
        """For a leader."""
        Strict.read_query(request)
        access.require_manager(club := access.find(slug), caller(request))
        return Response(_link(request, club))

    @extend_schema(
        operation_id="replaceClubLink",
        summary="Replace the link for joining",
        tags=TAGS,
        request=None,
        responses={200: ClubLink},
    )
    def post(self, request: Request, slug: str) -> Response:
        """For a leader. The old one stops working, and those who joined by it stay."""
        Strict.read(request.data)
        return Response(_link(request, founding.replace_link(access.find(slug), caller(request))))


class Join(StrictView):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="joinClub",
        summary="Join a club, or ask to",
        tags=TAGS,
        request=ClubJoining,
        responses={
            200: ClubMember,
            202: ClubMember,
            409: conflicts("club_full", "too_many_clubs"),
        },
    )
    def post(self, request: Request, slug: str) -> Response:
        """202 means that a leader must approve. With no invitation to a club that needs one, the
        response is 403 `entry_closed`."""
        key = ClubJoining.read(request.data)["invitation"]
        own = members.join(access.find(slug), caller(request), key)
        return Response(_member(own), status=202 if own.status == own.Status.REQUESTED else 200)


class Leave(StrictView):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="leaveClub",
        summary="Leave a club, decline its invitation or take a request back",
        tags=TAGS,
        request=None,
        responses={200: ClubLeft, 409: conflicts("last_leader")},
    )
    def post(self, request: Request, slug: str) -> Response:
        Strict.read(request.data)
        members.leave(access.find(slug), player := caller(request))
        return Response(ClubLeft(player=player.username, leader=False, status="left"))


class Members(Organising):
    @extend_schema(
        operation_id="listClubMembers",
        summary="List a club's members",
        tags=TAGS,
        parameters=[Paged],
        responses={200: Page[ClubMember]},
    )
    def get(self, request: Request, slug: str) -> Response:
        """A leader also sees who has asked, is invited or was removed. Others see that of
        themselves."""
        query = Paged.read_query(request)
        listed = members.listed(access.find(slug), request.user)
        return Response(page(request, query, listed, _member))

    @extend_schema(
        operation_id="inviteToClub",
        summary="Invite a player",
        tags=TAGS,
        request=NewMember,
        responses={201: ClubMember, 409: conflicts("club_full", "blocked_by_you")},
    )
    def post(self, request: Request, slug: str) -> Response:
        """For a leader."""
        club, name = access.find(slug), NewMember.read(request.data)["player"]
        invited = members.invite(club, caller(request), Directory().find(name))
        return Response(_member(invited), status=201)


class Member(Organising):
    @extend_schema(
        operation_id="changeClubMember",
        summary="Make a member a leader, or a leader a member",
        tags=TAGS,
        request=MemberChange,
        responses={
            200: ClubMember,
            409: conflicts("last_leader", "not_member", "too_many_leaders"),
        },
    )
    def patch(self, request: Request, slug: str, name: str) -> Response:
        """For a leader."""
        leader = MemberChange.read(request.data)["leader"]
        return Response(
            _member(members.set_leader(access.find(slug), caller(request), name, leader))
        )

    @extend_schema(
        operation_id="removeClubMember",
        summary="Remove a member, turn a request down or take an invitation back",
        tags=TAGS,
        responses={204: None, 409: conflicts("last_leader")},
    )
    def delete(self, request: Request, slug: str, name: str) -> Response:
        """For a leader. Whoever is removed or turned down can join only if invited by name."""
        members.remove(access.find(slug), caller(request), name)
        return Response(status=204)


class Approval(Organising):
    @extend_schema(
        operation_id="approveClubMember",
        summary="Admit a player who has asked to join",
        tags=TAGS,
        request=None,
        responses={200: ClubMember, 409: conflicts("not_requested")},
    )
    def post(self, request: Request, slug: str, name: str) -> Response:
        """For a leader."""
        Strict.read(request.data)
        return Response(_member(members.approve(access.find(slug), caller(request), name)))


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


def _club(club: Club) -> ClubSummary:
    return {
        "slug": club.slug,
        "name": club.name,
        "description": club.description,
        "joining": str(club.joining),
        "members": club.member_count,
        "leaders": club.leader_names,
        "demo": club.demo,
    }


def _link(request: Request, club: Club) -> ClubLink:
    return {"invitation": club.invitation, "url": request.build_absolute_uri(club.invitation_url)}


def _member(own: Membership) -> ClubMember:
    return {
        "player": own.player.username,
        "bot_account": own.player.is_bot,
        "leader": own.leader,
        "status": str(own.status),
        "since": own.since,
    }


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
    path("clubs/", Clubs.as_view()),
    path("clubs/<slug:slug>/", OneClub.as_view()),
    path("clubs/<slug:slug>/join/", Join.as_view()),
    path("clubs/<slug:slug>/leave/", Leave.as_view()),
    path("clubs/<slug:slug>/invitation/", Link.as_view()),
    path("clubs/<slug:slug>/members/", Members.as_view()),
    path("clubs/<slug:slug>/members/<str:name>/", Member.as_view()),
    path("clubs/<slug:slug>/members/<str:name>/approve/", Approval.as_view()),
    path("clubs/<slug:slug>/circuits/", Circuits.as_view()),
    path("clubs/<slug:slug>/circuits/<slug:circuit>/", OneCircuit.as_view()),
]
