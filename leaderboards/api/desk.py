"""The desk of an in-person event: changing an entrant, and claims to results."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.authentication.scopes import Scope
from accounts.lib.errors import invalid
from accounts.lib.name_keys import spelling
from accounts.lib.parsing import one_line
from games.api.schemas import Page, conflicts
from games.api.serializers import Paged, Strict, StrictView, page
from leaderboards.api import console
from leaderboards.api.competitions import organised
from leaderboards.api.schemas import ClaimRecord, EntrantRecord
from leaderboards.competitions import access
from leaderboards.competitions.models import Claim, Kind
from leaderboards.console import people
from leaderboards.in_person import claims, desk


class EntrantChanges(Strict):
    name = serializers.CharField(required=False, help_text="Of someone who has no account.")
    fixed_table = serializers.IntegerField(
        min_value=1,
        max_value=desk.HIGHEST_TABLE,
        required=False,
        allow_null=True,
        help_text="The table that they keep, from the next pairing on.",
    )
    table = serializers.IntegerField(
        min_value=1,
        required=False,
        allow_null=True,
        help_text="In the Swiss round under way, a table with a free seat. Null unseats them. "
        "Whoever has a bye waits at their fixed table, or else the first that is not in use.",
    )


class NewClaim(Strict):
    name = serializers.CharField(max_length=80, help_text="As the standings have it.")


class DeskView(StrictView):
    permission_classes = [IsAuthenticated]
    scope = Scope.ORGANISE


class Entrant(DeskView):
    @extend_schema(
        operation_id="changeEventEntrant",
        summary="Rename or reseat an entrant of an in-person event",
        tags=["Console"],
        request=EntrantChanges,
        responses={
            200: EntrantRecord,
            409: conflicts(
                "name_taken",
                "table_taken",
                "no_free_seat",
                "already_reported",
                "not_entered",
                "not_playing",
                "competition_over",
            ),
        },
    )
    def patch(self, request: Request, slug: str, entrant: int) -> Response:
        event, changes = organised(request, Kind.EVENT, slug), EntrantChanges.read(request.data)
        desk.change(event, caller(request), entry := people.find(event, entrant), **changes)
        return Response(console.entrant(entry))


class Claims(DeskView):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="listEventClaims",
        summary="List the claims that wait for an answer",
        tags=["Console"],
        parameters=[Paged],
        responses={200: Page[ClaimRecord]},
    )
    def get(self, request: Request, slug: str) -> Response:
        """For an organiser."""
        found = claims.pending(organised(request, Kind.EVENT, slug))
        return Response(page(request, Paged.read_query(request), found, _record))

    @extend_schema(
        operation_id="claimResults",
        summary="Claim the results of someone who was entered by name",
        tags=["Events"],
        request=NewClaim,
        responses={201: ClaimRecord, 409: conflicts("has_account", "already_played")},
    )
    def post(self, request: Request, slug: str) -> Response:
        """They become yours if an organiser agrees. It replaces your earlier claim there."""
        event, name = access.find(Kind.EVENT, slug), one_line(NewClaim.read(request.data)["name"])
        guests = event.entries.filter(player=None).values_list("pk", "entered_as")
        named = {spelling(each): pk for pk, each in guests}
        if not (number := named.get(spelling(name))):
            raise invalid(_("name: Nobody without an account was entered as “%s”.") % name)
        made = claims.ask(event, caller(request), people.find(event, number))
        return Response(_record(made), status=201)


class Approve(DeskView):
    @extend_schema(
        operation_id="approveClaim",
        summary="Give an entrant's results to the account that claims them",
        tags=["Console"],
        request=None,
        responses={200: EntrantRecord, 409: conflicts("already_played", "not_playing")},
    )
    def post(self, request: Request, slug: str, claim: int) -> Response:
        return _answer(request, slug, claim, agreed=True)


class Refuse(DeskView):
    @extend_schema(
        operation_id="refuseClaim",
        summary="Refuse a claim to results",
        tags=["Console"],
        request=None,
        responses={200: EntrantRecord},
    )
    def post(self, request: Request, slug: str, claim: int) -> Response:
        return _answer(request, slug, claim, agreed=False)


def _answer(request: Request, slug: str, claim: int, agreed: bool) -> Response:
    event = organised(request, Kind.EVENT, slug)
    Strict.read(request.data)
    return Response(console.entrant(claims.answer(event, claim, agreed)))


def _record(claim: Claim) -> ClaimRecord:
    return {
        "id": claim.pk,
        "player": claim.player.username,
        "entrant": claim.entry_id,
        "name": claim.entry.name,
        "at": claim.at,
    }
