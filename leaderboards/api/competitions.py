"""What the routes of leagues and of events share."""

from typing import Any

from django.db.models import Prefetch, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import time_zones
from accounts.authentication import caller
from accounts.authentication.scopes import Scope
from accounts.models import Player
from games.api.schemas import Page, conflicts
from games.api.serializers import ClockField, GameField, Paged, Strict, StrictView, page
from leaderboards.api.schemas import AnnouncementRecord, CompetitionSummary, Entrant, StandingRow
from leaderboards.clubs.models import Club
from leaderboards.competitions import access, entries, founding
from leaderboards.competitions.models import (
    Admission,
    Announcement,
    Competition,
    Entry,
    Kind,
    Repeat,
)
from leaderboards.competitions.points import Standing
from leaderboards.console import announcements


class Terms(Strict):
    """Those that can be given at the founding, and changed later."""

    name = serializers.CharField(max_length=founding.LONGEST_NAME, required=False)
    description = serializers.CharField(
        max_length=founding.LONGEST_DESCRIPTION, allow_blank=True, required=False
    )
    rules = serializers.CharField(
        max_length=founding.LONGEST_RULES,
        allow_blank=True,
        required=False,
        help_text="The rules and prizes. This and `description` are in Markdown.",
    )
    club = serializers.CharField(
        required=False, allow_null=True, help_text="The slug of a club that you lead."
    )
    entry = serializers.ChoiceField(Admission.values, required=False, help_text="Who may enter.")
    bot_accounts = serializers.BooleanField(required=False, help_text="Whether they may enter.")
    rated = serializers.BooleanField(required=False)
    clock = ClockField(required=False)
    points = serializers.ListField(
        child=serializers.FloatField(),
        required=False,
        allow_null=True,
        help_text="By place at a full table, such as 5, 3, 2, 0.",
    )
    cap = serializers.IntegerField(
        min_value=2, max_value=entries.MOST_ENTRANTS, required=False, allow_null=True
    )
    check_in = serializers.BooleanField(required=False)
    starts_at = serializers.DateTimeField(required=False, allow_null=True)
    time_zone = serializers.CharField(required=False)
    stage_minutes = serializers.IntegerField(min_value=1, max_value=366 * 24 * 60, required=False)

    def to_internal_value(self, data: Any) -> Any:
        """A `starts_at` with no offset is in the competition's own zone."""
        zone = data.get("time_zone")
        with timezone.override(zone if zone in time_zones.names() else "UTC"):
            return super().to_internal_value(data)

    def validate_time_zone(self, zone: str) -> str:
        if zone not in time_zones.names():
            raise serializers.ValidationError(_("Name a zone such as Europe/Lisbon."))
        return zone


class EventTerms(Terms):
    rounds = serializers.IntegerField(
        min_value=1, max_value=founding.MOST_ROUNDS, required=False, allow_null=True
    )
    cut = serializers.IntegerField(
        min_value=2,
        max_value=founding.LARGEST_CUT,
        required=False,
        allow_null=True,
        help_text="How many play on after a Swiss event's rounds, in a final or a knockout.",
    )
    repeat = serializers.ChoiceField(Repeat.values, required=False, allow_null=True)

    def validate_repeat(self, repeat: str | None) -> str:
        return repeat or ""


class NewCompetition(Terms):
    slug = serializers.CharField()
    name = serializers.CharField(max_length=founding.LONGEST_NAME)
    game = GameField()
    seats = serializers.IntegerField()


class Start(Strict):
    stamp = serializers.CharField(
        required=False, help_text="That of `pairings/`, to start those pairings or none."
    )


class NewAnnouncement(Strict):
    text = serializers.CharField()


class Joining(Strict):
    team = serializers.CharField(default="", allow_blank=True)


def summary(competition: Competition) -> CompetitionSummary:
    return {
        "slug": competition.slug,
        "name": competition.name,
        "description": competition.description,
        "rules": competition.rules,
        "entry": str(competition.entry),
        "bot_accounts": competition.bot_accounts,
        "rated": competition.rated,
        "game": competition.game,
        "seats": competition.seats,
        "clock": competition.clock,
        "points": competition.points,
        "cap": competition.cap,
        "check_in": competition.check_in,
        "starts_at": competition.starts_at,
        "time_zone": competition.time_zone,
        "stage_minutes": competition.stage_minutes,
        "demo": competition.demo,
        "status": str(competition.status),
        "paused": competition.paused_at is not None,
        "organisers": _organisers(competition),
        "club": competition.club.slug if competition.club else None,
    }


def with_organisers(competitions: QuerySet[Competition]) -> QuerySet[Competition]:
    """So that `summary` makes no query for each of them."""
    names = Player.objects.only("username").order_by("id")
    appointed = Prefetch("organisers", names, to_attr="appointed")
    leaders = Club.prefetch_leaders("club__")
    # Django lets `to_attr` fill a cached property, which its stubs take for a clash.
    return competitions.prefetch_related(appointed, leaders)  # type: ignore[no-redef]


def _organisers(competition: Competition) -> list[str]:
    leaders = competition.club.leader_names if competition.club else []
    return list(dict.fromkeys([*leaders, *map(str, competition.appointed)]))


def standing(row: Standing[int], entry: Entry) -> StandingRow:
    return {
        "rank": row.rank,
        "name": entry.name,
        "player": entry.player.username if entry.player else None,
        "bot_account": bool(entry.player and entry.player.is_bot),
        "team": entry.team or None,
        "points": float(row.points),
        "adjustment": float(row.adjustment),
        "played": row.played,
        "wins": row.wins,
        "withdrawn": entry.state == Entry.State.WITHDRAWN,
    }


def organised(request: Request, kind: str, slug: str) -> Competition:
    """The competition, if the caller may run it."""
    competition = access.find(kind, slug)
    access.require_organiser(competition, caller(request))
    return competition


def _announcement(made: Announcement) -> AnnouncementRecord:
    return {"id": made.pk, "by": made.by.username, "text": made.text, "at": made.at}


class CompetitionView(StrictView):
    """A route under both `leagues/{slug}/` and `events/{slug}/`, which is documented for each."""

    @staticmethod
    def schema_variants() -> list[dict[str, str]]:
        return [
            {"kind": f"{kind}s", "competition": kind, "Competition": kind.title()}
            for kind in Kind.values
        ]


class Announcements(CompetitionView):
    scope = Scope.ORGANISE

    @extend_schema(
        operation_id="list{Competition}Announcements",
        summary="List its announcements, newest first",
        tags=["{Competition}s"],
        parameters=[Paged],
        responses={200: Page[AnnouncementRecord]},
    )
    def get(self, request: Request, kind: str, slug: str) -> Response:
        found = access.find(kind, slug).announcements.select_related("by")
        return Response(page(request, Paged.read_query(request), found, _announcement))

    @extend_schema(
        operation_id="announceTo{Competition}",
        summary="Make an announcement",
        tags=["Console"],
        request=NewAnnouncement,
        responses={201: AnnouncementRecord},
    )
    def post(self, request: Request, kind: str, slug: str) -> Response:
        """For an organiser. It goes to every entrant's inbox, and onto the public page."""
        competition, sent = organised(request, kind, slug), NewAnnouncement.read(request.data)
        made = announcements.announce(competition, caller(request), sent["text"])
        return Response(_announcement(made), status=201)


class Join(CompetitionView):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="join{Competition}",
        summary="Enter the {competition}",
        tags=["{Competition}s"],
        request=Joining,
        responses={
            200: Entrant,
            202: Entrant,
            409: conflicts("competition_over", "competition_full", "team_full", "being_played"),
        },
    )
    def post(self, request: Request, kind: str, slug: str) -> Response:
        """Terms that keep you out give 403 `entry_closed`. 202 means that approval is awaited."""
        team = Joining.read(request.data)["team"]
        entry = entries.join(access.find(kind, slug), caller(request), team)
        status = 202 if entry.state == Entry.State.REQUESTED else 200
        return Response(Entrant(state=str(entry.state), team=entry.team or None), status=status)


class Leave(CompetitionView):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="leave{Competition}",
        summary="Withdraw from the {competition}",
        tags=["{Competition}s"],
        request=None,
        responses={200: Entrant, 409: conflicts("not_entered")},
    )
    def post(self, request: Request, kind: str, slug: str) -> Response:
        """It also resigns your running matches there."""
        Strict.read(request.data)
        entries.leave(access.find(kind, slug), caller(request))
        return Response(Entrant(state=Entry.State.WITHDRAWN.value))


class CheckIn(CompetitionView):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="checkInTo{Competition}",
        summary="Check in",
        tags=["{Competition}s"],
        request=None,
        responses={200: Entrant, 409: conflicts("not_entered")},
    )
    def post(self, request: Request, kind: str, slug: str) -> Response:
        Strict.read(request.data)
        entries.check_in(access.find(kind, slug), caller(request))
        return Response(Entrant(state=Entry.State.ENTERED.value, checked_in=True))
