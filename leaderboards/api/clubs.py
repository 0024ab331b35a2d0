"""Clubs and their members."""

from typing import Annotated, TypedDict

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.authentication.scopes import Scope
from games.api.schemas import Page, conflicts, request_example
from games.api.serializers import Paged, Strict, StrictView, page
from games.schemas import Moment, one_of
from leaderboards.clubs import access, founding, members
from leaderboards.clubs.models import Club, Joining, Membership
from leaderboards.competitions.founding import LONGEST_DESCRIPTION, LONGEST_NAME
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


urlpatterns = [
    path("clubs/", Clubs.as_view()),
    path("clubs/<slug:slug>/", OneClub.as_view()),
    path("clubs/<slug:slug>/join/", Join.as_view()),
    path("clubs/<slug:slug>/leave/", Leave.as_view()),
    path("clubs/<slug:slug>/invitation/", Link.as_view()),
    path("clubs/<slug:slug>/members/", Members.as_view()),
    path("clubs/<slug:slug>/members/<str:name>/", Member.as_view()),
    path("clubs/<slug:slug>/members/<str:name>/approve/", Approval.as_view()),
]
