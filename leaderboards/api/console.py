"""What the console does to a whole competition: its terms, time, pairings and organisers."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.authentication.scopes import Scope
from accounts.lib.parsing import shaped
from games.api.schemas import conflicts
from games.api.serializers import Paged, Strict, page
from leaderboards.api.competitions import CompetitionView, Terms, organised
from leaderboards.api.schemas import ComingPairings, CompetitionState, EntrantRecord, PairedTable
from leaderboards.competitions import drafts, stages
from leaderboards.competitions.models import Competition, Entry
from leaderboards.console import people, preview, terms, timing
from leaderboards.files.naming import Directory

OVER = conflicts("competition_over")
CANNOT_PAIR = conflicts("being_played", "too_few_entrants", "competition_over", "pairings_changed")


class Changes(Terms):
    stage_minutes = serializers.IntegerField(
        min_value=1, max_value=366 * 24 * 60, required=False, allow_null=True
    )

    @classmethod
    def apply(cls, request: Request, competition: Competition) -> None:
        changes = cls.read({"time_zone": competition.time_zone, **request.data})
        terms.change(competition, caller(request), **changes)

    def validate_starts_at(self, start: datetime | None) -> datetime | None:
        if start and not timedelta() < start - timezone.now() < timedelta(days=5 * 366):
            raise serializers.ValidationError(_("Choose a time in the next five years."))
        return start


class MoreTime(Strict):
    seconds = serializers.IntegerField()
    reason = serializers.CharField(required=False, help_text="For the record of rulings.")


class TwoEntrants(Strict):
    entrants = serializers.ListField(
        child=serializers.IntegerField(), min_length=2, max_length=2, help_text="Their ids."
    )


class NewOrganiser(Strict):
    player = serializers.CharField(max_length=100)


def entrant(entry: Entry) -> EntrantRecord:
    return {
        "id": entry.pk,
        "name": entry.name,
        "player": entry.player.username if entry.player else None,
        "team": entry.team or None,
        "status": str(entry.state),
        "checked_in": entry.checked_in,
        "fixed_table": entry.fixed_table,
    }


def state_of(competition: Competition, status: int = 200) -> Response:
    competition.refresh_from_db()
    state: CompetitionState = {
        "status": str(competition.status),
        "paused": competition.paused_at is not None,
        "starts_at": competition.starts_at,
        "organisers": [player.username for player in competition.all_organisers],
    }
    return Response(state, status=status)


class ConsoleView(CompetitionView):
    """A route that only organisers may use, even to read."""

    permission_classes = [IsAuthenticated]
    scope = Scope.ORGANISE


class Pause(ConsoleView):
    @extend_schema(
        operation_id="pause{Competition}",
        summary="Stop every clock of the {competition}",
        tags=["Console"],
        request=None,
        responses={200: CompetitionState, 409: conflicts("competition_over", "paused_too_long")},
    )
    def post(self, request: Request, kind: str, slug: str) -> Response:
        competition = organised(request, kind, slug)
        Strict.read(request.data)
        timing.pause(competition, caller(request))
        return state_of(competition)


class Resume(ConsoleView):
    @extend_schema(
        operation_id="resume{Competition}",
        summary="Resume the {competition}",
        tags=["Console"],
        request=None,
        responses={200: CompetitionState},
    )
    def post(self, request: Request, kind: str, slug: str) -> Response:
        """The deadline and the next start move on by as long as the pause lasted."""
        competition = organised(request, kind, slug)
        Strict.read(request.data)
        timing.resume(competition, caller(request))
        return state_of(competition)


class Cancel(ConsoleView):
    @extend_schema(
        operation_id="cancel{Competition}",
        summary="Cancel the {competition}",
        tags=["Console"],
        request=None,
        responses={200: CompetitionState, 409: OVER},
    )
    def post(self, request: Request, kind: str, slug: str) -> Response:
        """This is final. Matches that have begun are played out, and a series goes on."""
        competition = organised(request, kind, slug)
        Strict.read(request.data)
        terms.cancel(competition, caller(request))
        return state_of(competition)


class ExtraTime(ConsoleView):
    @extend_schema(
        operation_id="give{Competition}ExtraTime",
        summary="Give everyone in the {competition} extra time",
        tags=["Console"],
        request=MoreTime,
        responses={200: CompetitionState, 409: conflicts("not_playing", "competition_over")},
    )
    def post(self, request: Request, kind: str, slug: str) -> Response:
        """It makes a ruling for each seat but your own, and moves the deadline."""
        competition, sent = organised(request, kind, slug), MoreTime.read(request.data)
        reason = sent.get("reason", _("Extra time for everyone."))
        timing.extend(competition, caller(request), sent["seconds"], reason)
        return state_of(competition)


class Pairings(ConsoleView):
    @extend_schema(
        operation_id="get{Competition}Pairings",
        summary="Preview the {competition}'s coming pairings",
        tags=["Console"],
        parameters=[Paged],
        responses={200: ComingPairings, 409: CANNOT_PAIR},
    )
    def get(self, request: Request, kind: str, slug: str) -> Response:
        competition = organised(request, kind, slug)
        return _pairings(request, competition, Paged.read_query(request))

    @extend_schema(
        operation_id="reset{Competition}Pairings",
        summary="Undo the edits to the {competition}'s pairings",
        tags=["Console"],
        responses={204: None},
    )
    def delete(self, request: Request, kind: str, slug: str) -> Response:
        drafts.discard(organised(request, kind, slug))
        return Response(status=204)


class Swap(ConsoleView):
    @extend_schema(
        operation_id="swap{Competition}Entrants",
        summary="Swap two entrants in the {competition}'s pairings",
        tags=["Console"],
        request=TwoEntrants,
        responses={200: ComingPairings, 409: CANNOT_PAIR},
    )
    def post(self, request: Request, kind: str, slug: str) -> Response:
        """Edits are dropped if the entrants or a result change before the start."""
        competition = organised(request, kind, slug)
        TwoEntrants.read(request.data)
        preview.swap(competition, *shaped(request.data["entrants"], list[int], "entrants"))
        return _pairings(request, competition)


class Organisers(ConsoleView):
    @extend_schema(
        operation_id="add{Competition}Organiser",
        summary="Add an organiser to the {competition}",
        tags=["Console"],
        request=NewOrganiser,
        responses={201: CompetitionState, 409: conflicts("too_many_organisers")},
    )
    def post(self, request: Request, kind: str, slug: str) -> Response:
        competition, sent = organised(request, kind, slug), NewOrganiser.read(request.data)
        people.appoint(competition, caller(request), Directory().find(sent["player"]))
        return state_of(competition, 201)


class Organiser(ConsoleView):
    @extend_schema(
        operation_id="remove{Competition}Organiser",
        summary="Remove an organiser from the {competition}",
        tags=["Console"],
        responses={204: None, 409: conflicts("is_founder", "is_leader")},
    )
    def delete(self, request: Request, kind: str, slug: str, name: str) -> Response:
        competition = organised(request, kind, slug)
        people.dismiss(competition, caller(request), Directory().find(name, closed=True))
        return Response(status=204)


def _pairings(
    request: Request, competition: Competition, query: dict[str, int] | None = None
) -> Response:
    """With no query, all of them."""
    stages.catch_up(competition)
    seen = preview.of(competition)
    numbers = drafts.numbers(seen.pairings)
    tables: list[PairedTable] = [
        {"number": n, "division": p.division_name or None, "entrants": list(map(entrant, p.lineup))}
        for n, p in zip(numbers, seen.pairings, strict=True)
    ]
    coming: ComingPairings = {
        **page(request, query or {"offset": 0, "limit": len(tables)}, tables, lambda table: table),
        "number": competition.stages.count() + 1,
        "edited": seen.edited,
        "stamp": seen.stamp,
    }
    return Response(coming)
