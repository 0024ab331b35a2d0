"""Making a table, and reading matches."""

from typing import cast

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.authentication.scopes import Scope
from games.api.history import HistoryQuery, history_page, of_competition
from games.api.schemas import (
    CompetitionName,
    HistoryPage,
    MatchDetail,
    MyMatch,
    Page,
    conflicts,
    request_example,
)
from games.api.serializers import (
    ClockField,
    GameField,
    GameFilter,
    Invitation,
    Paged,
    Strict,
    StrictView,
    page,
)
from games.boards.registry import BOARDS
from games.chat import unread
from games.clocks import deadlines
from games.clocks.deadlines import OwnMatch
from games.history.summary import MatchSummary, summary
from games.models import Status
from games.play import queries, writer
from games.play.match_spec import Table, daily_table
from games.schemas import GameOptions


class OptionsField(serializers.DictField):
    schema_type = GameOptions


class NewTable(Strict):
    game = GameField()
    seats = serializers.IntegerField(
        required=False, help_text="One of the game's `seats`. Only a daily deal needs none."
    )
    bots = serializers.ListField(
        child=serializers.CharField(),
        max_length=20,
        default=list,
        help_text="A level for each seat that a bot takes.",
    )
    rated = serializers.BooleanField(default=True, help_text="Wherever it can be.")
    private = serializers.BooleanField(default=False, help_text="Unrated, and by invitation.")
    daily = serializers.BooleanField(
        default=False,
        help_text="Today's deal, at the site's table. Only a co-operative team may name another.",
    )
    hints = serializers.BooleanField(default=False, help_text="An unrated match with hints.")
    seed = serializers.RegexField(
        r"\A[0-9a-fA-F]{64}\Z",
        default=None,
        allow_null=True,
        error_messages={"invalid": "A seed is 64 hex digits."},
        help_text="Makes the match unrated, and seats the host at 0, then joiners, then bots.",
    )
    options = OptionsField(default=dict, help_text="Choosing any makes the match unrated.")
    clock = ClockField(default=None, allow_null=True)


class MyMatchesQuery(Paged):
    status = serializers.ChoiceField(
        ["unfinished", "finished"], default="unfinished", help_text="Only those with this status."
    )


def detail_response(request: Request, match_id: str, status: int = 200) -> Response:
    """The match, with all that the caller may know of it."""
    invitation = request.query_params.get("invitation", "")
    match, seats = queries.visible(match_id, request.user.pk, invitation)
    seated = queries.is_seated(seats, request.user.pk)
    detail = cast(MatchDetail, summary(match, seats, seated))
    if seated:
        detail["invitation"] = match.invitation
    if match.status == Status.FINISHED and not match.sealed:
        detail["moves"] = list(match.moves.values("seat", "move", "at"))
    return Response(detail, status)


class Matches(StrictView):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="listMatches",
        summary="List finished public matches",
        tags=["History"],
        parameters=[HistoryQuery],
        responses={200: HistoryPage},
    )
    def get(self, request: Request) -> Response:
        """Oldest change first.

        A client that keeps the `cursor` misses no match and no later correction: a corrected or
        voided match comes again.
        """
        return Response(history_page(request))

    @extend_schema(
        operation_id="openTable",
        summary="Open a table",
        tags=["Playing"],
        request=NewTable,
        responses={201: MatchDetail, 409: conflicts("already_tried")},
        examples=[
            request_example({"game": next(iter(BOARDS)), "seats": 3, "bots": ["easy", "normal"]})
        ],
    )
    def post(self, request: Request) -> Response:
        """You take a seat. Play starts when the table is full, with the seats shuffled."""
        body = NewTable.read(request.data)
        seed = body["seed"] and bytes.fromhex(body["seed"])
        body.update(bots=tuple(body["bots"]), seed=seed)
        if body["daily"] and not (BOARDS[body["game"]].game.cooperative and "seats" in body):
            usual = daily_table(body["game"])
            body.update(seats=body.get("seats", usual.seats), bots=body["bots"] or usual.bots)
        elif "seats" not in body:
            raise serializers.ValidationError({"seats": [_("This field is required.")]}, "required")
        table = Table(**body)
        return detail_response(request, writer.open_table(caller(request), table).id, 201)


class ReadMatch(StrictView):
    @extend_schema(
        operation_id="getMatch",
        summary="Read a match",
        tags=["History"],
        responses={200: MatchDetail},
    )
    def get(self, request: Request, match_id: str) -> Response:
        """A private one gives 404 to anyone with neither a seat nor its invitation."""
        Invitation.read_query(request)
        return detail_response(request, match_id)


class TablesQuery(GameFilter):
    league = serializers.SlugField(max_length=50, required=False, help_text="A league's slug.")
    event = serializers.SlugField(max_length=50, required=False, help_text="An event's slug.")


class Tables(StrictView):
    @extend_schema(
        operation_id="listTables",
        summary="List public tables, open or in play",
        tags=["Playing"],
        parameters=[TablesQuery],
        responses={200: Page[MatchSummary]},
    )
    def get(self, request: Request) -> Response:
        query = TablesQuery.read_query(request)
        tables = queries.tables().filter(**of_competition(query))
        if "game" in query:
            tables = tables.filter(game=query["game"])
        return Response(page(request, query, tables, summary))


class MyMatches(StrictView):
    permission_classes = [IsAuthenticated]

    @extend_schema(
        operation_id="listMyMatches",
        summary="List your matches, private ones too",
        tags=["Account"],
        parameters=[MyMatchesQuery],
        responses={200: Page[MyMatch]},
    )
    def get(self, request: Request) -> Response:
        query, player = MyMatchesQuery.read_query(request), caller(request)
        of = queries.finished_of if query["status"] == "finished" else queries.unfinished_of
        found = page(request, query, of(player), lambda match: match)
        counts = unread.counts(player.pk, [match.id for match in found["results"]])
        own = deadlines.of(player, found["results"])
        results = [_my_match(each, counts[each.match.id]) for each in own]
        return Response({"results": results, "next": found["next"]})


def _my_match(own: OwnMatch, unread_lines: int) -> MyMatch:
    competition: CompetitionName | None = None
    if occasion := own.occasion:
        competition = {"kind": occasion.kind, "slug": occasion.slug, "name": occasion.name}
    return {
        **summary(own.match, seated=True),
        "my_turn": own.my_turn,
        "competition": competition,
        "due_at": own.due_at,
        "unread": unread_lines,
    }
