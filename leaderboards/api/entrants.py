"""What the console does to entrants: inviting, approving, checking in and withdrawing them."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.lib.errors import invalid
from accounts.lib.parsing import one_line
from games.api.schemas import Page, conflicts
from games.api.serializers import Paged, Strict, page
from leaderboards.api.competitions import organised
from leaderboards.api.console import OVER, ConsoleView, entrant, state_of
from leaderboards.api.schemas import CompetitionState, EntrantRecord, ListedEntrant, RosterRow
from leaderboards.competitions import entries
from leaderboards.competitions.models import Entry
from leaderboards.console import people
from leaderboards.files import roster, vetting
from leaderboards.in_person import guests

NOT_ENTERED = conflicts("not_entered", "competition_over")


class EntrantsQuery(Paged):
    status = serializers.ChoiceField(
        Entry.State.values, required=False, help_text="Only those with this status."
    )


class NewEntrant(Strict):
    player = serializers.CharField(max_length=100, required=False, help_text="Whom to invite.")
    name = serializers.CharField(
        required=False, help_text="Or, in an in-person event, someone who has no account."
    )
    team = serializers.CharField(default="", allow_blank=True, help_text="In a game for teams.")


class NewRoster(Strict):
    text = serializers.CharField(help_text="As CSV, or a plain list of names.")
    preview = serializers.BooleanField(default=False, help_text="True changes nothing.")


class Presence(Strict):
    present = serializers.BooleanField(default=True, help_text="False checks them out.")


class Entrants(ConsoleView):
    @extend_schema(
        operation_id="list{Competition}Entrants",
        summary="List the {competition}'s entrants, in the order of joining",
        tags=["Console"],
        parameters=[EntrantsQuery],
        responses={200: Page[ListedEntrant]},
    )
    def get(self, request: Request, kind: str, slug: str) -> Response:
        found = organised(request, kind, slug).entries.select_related("player")
        if "status" in (query := EntrantsQuery.read_query(request)):
            found = found.filter(state=query["status"])
        return Response(page(request, query, found.prefetch_related("absences"), _listed))

    @extend_schema(
        operation_id="add{Competition}Entrant",
        summary="Invite a player to the {competition}, or enter someone by name",
        tags=["Console"],
        request=NewEntrant,
        responses={
            201: EntrantRecord,
            409: conflicts("competition_over", "competition_full", "team_full"),
        },
    )
    def post(self, request: Request, kind: str, slug: str) -> Response:
        """A player accepts with `join/`, whoever else may enter.

        A name is entered at once. If another entrant has it, it gets a number, as in `Sam (2)`.
        """
        competition, sent = organised(request, kind, slug), NewEntrant.read(request.data)
        if ("name" in sent) == ("player" in sent):
            raise invalid(_("name: Give either a name or a player."))
        if "name" in sent:
            entry = guests.enter(competition, caller(request), sent["name"], sent["team"])
            return Response(entrant(entry), status=201)
        line = roster.Line(1, one_line(sent["player"]), team=one_line(sent["team"]))
        (verdict,) = vetting.invite(competition, roster.Roster([line]), caller(request))
        if verdict.fault:
            raise invalid(f"{'team' if verdict.team else 'player'}: {verdict.fault}")
        return Response(entrant(competition.entries.get(player=verdict.player)), status=201)


class Roster(ConsoleView):
    @extend_schema(
        operation_id="import{Competition}Roster",
        summary="Invite a whole roster to the {competition}",
        tags=["Console"],
        request=NewRoster,
        responses={200: Page[RosterRow], 409: OVER},
    )
    def post(self, request: Request, kind: str, slug: str) -> Response:
        """Everyone is invited or nobody is. A preview gives the `fault` of every bad row."""
        competition, sent = organised(request, kind, slug), NewRoster.read(request.data)
        roster.UPLOADS.spend(caller(request).pk)
        act = vetting.vet if sent["preview"] else vetting.invite
        listed = roster.read(sent["text"].encode(), in_person=competition.in_person)
        verdicts = act(competition, listed, caller(request))
        words = _("Row %(row)d: %(fault)s")
        faults = [words % {"row": v.line.number, "fault": v.fault} for v in verdicts if v.fault]
        if faults and not sent["preview"]:
            raise invalid(" ".join([_("Nobody was invited."), *faults[:20]]))
        return Response({"results": list(map(_row, verdicts)), "next": None})


class CheckAllIn(ConsoleView):
    @extend_schema(
        operation_id="checkAllInTo{Competition}",
        summary="Check everyone in to the {competition}",
        tags=["Console"],
        request=None,
        responses={200: CompetitionState, 409: NOT_ENTERED},
    )
    def post(self, request: Request, kind: str, slug: str) -> Response:
        competition = organised(request, kind, slug)
        Strict.read(request.data)
        people.mark_present(competition, caller(request), True)
        return state_of(competition)


class Approve(ConsoleView):
    @extend_schema(
        operation_id="approve{Competition}Entrant",
        summary="Approve a request to enter the {competition}",
        tags=["Console"],
        request=None,
        responses={
            200: EntrantRecord,
            409: conflicts("not_requested", "competition_over", "team_full"),
        },
    )
    def post(self, request: Request, kind: str, slug: str, entrant: int) -> Response:
        """It also takes back someone who has no account, and was withdrawn."""
        competition = organised(request, kind, slug)
        Strict.read(request.data)
        entries.approve(competition, entry := people.find(competition, entrant))
        return _changed(entry)


class CheckIn(ConsoleView):
    @extend_schema(
        operation_id="checkIn{Competition}Entrant",
        summary="Check an entrant of the {competition} in or out",
        tags=["Console"],
        request=Presence,
        responses={200: EntrantRecord, 409: NOT_ENTERED},
    )
    def post(self, request: Request, kind: str, slug: str, entrant: int) -> Response:
        competition, sent = organised(request, kind, slug), Presence.read(request.data)
        entry = people.find(competition, entrant)
        people.mark_present(competition, caller(request), sent["present"], entry)
        return _changed(entry)


class Withdraw(ConsoleView):
    @extend_schema(
        operation_id="withdraw{Competition}Entrant",
        summary="Withdraw an entrant from the {competition}",
        tags=["Console"],
        request=None,
        responses={200: EntrantRecord, 409: NOT_ENTERED},
    )
    def post(self, request: Request, kind: str, slug: str, entrant: int) -> Response:
        """It also declines a request, or takes an invitation back."""
        competition = organised(request, kind, slug)
        Strict.read(request.data)
        people.withdraw(competition, caller(request), entry := people.find(competition, entrant))
        return _changed(entry)


def _listed(entry: Entry) -> ListedEntrant:
    return {**entrant(entry), "absences": [each.number for each in entry.absences.all()]}


def _changed(entry: Entry) -> Response:
    entry.refresh_from_db()
    return Response(entrant(entry))


def _row(verdict: vetting.Verdict) -> RosterRow:
    return {
        "row": verdict.line.number,
        "name": verdict.guest or str(verdict.line.name),
        "player": verdict.player.username if verdict.player else None,
        "team": verdict.team or None,
        "division": verdict.tier,
        "fault": verdict.fault or None,
    }
