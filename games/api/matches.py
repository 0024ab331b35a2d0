"""Making a table, and reading matches."""

from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.scopes import Scope
from games.api.details import detail
from games.api.history import history_page
from games.api.schemas import MyMatch
from games.api.serializers import ClockField, Invitation, Paged, Strict, StrictView, page
from games.history.summary import summary
from games.models import Match
from games.play import queries, writer
from games.play.match_spec import Table
from games.rules.registry import SLUGS


class NewTable(Strict):
    game = serializers.ChoiceField(SLUGS)
    seats = serializers.IntegerField(help_text="One of the game's `seats`.")
    bots = serializers.ListField(
        child=serializers.CharField(),
        max_length=20,
        default=list,
        help_text="A level for each seat that a bot takes.",
    )
    rated = serializers.BooleanField(default=True, help_text="Wherever it can be.")
    private = serializers.BooleanField(default=False, help_text="Unrated, and by invitation.")
    daily = serializers.BooleanField(default=False, help_text="Today's co-operative deal.")
    hints = serializers.BooleanField(default=False, help_text="An unrated match with hints.")
    seed = serializers.RegexField(
        r"\A[0-9a-fA-F]{64}\Z",
        default=None,
        allow_null=True,
        error_messages={"invalid": "A seed is 64 hex digits."},
        help_text="Makes the match unrated, and seats the host at 0, then joiners, then bots.",
    )
    options = serializers.DictField(default=dict, help_text="Choosing any makes the match unrated.")
    clock = ClockField(default=None, allow_null=True)


class TablesQuery(Paged):
    game = serializers.ChoiceField(SLUGS, required=False)


class MyMatchesQuery(Paged):
    status = serializers.ChoiceField(["unfinished", "finished"], default="unfinished")


def detail_response(request: Request, match_id: str, status: int = 200) -> Response:
    invitation = request.query_params.get("invitation", "")
    match, seats = queries.visible(match_id, request.user.pk, invitation)
    return Response(detail(match, seats, request.user.pk), status)


class Matches(StrictView):
    scope = Scope.PLAY

    def get(self, request: Request) -> Response:
        return Response(history_page(request))

    def post(self, request: Request) -> Response:
        asked = NewTable.read(request.data)
        table = Table(
            game=asked["game"],
            seats=asked["seats"],
            bots=tuple(asked["bots"]),
            rated=asked["rated"],
            private=asked["private"],
            seed=asked["seed"] and bytes.fromhex(asked["seed"]),
            options=asked["options"],
            clock=asked["clock"],
            daily=asked["daily"],
            hints=asked["hints"],
        )
        return detail_response(request, writer.open_table(caller(request), table).id, 201)


class MatchDetail(StrictView):
    def get(self, request: Request, match_id: str) -> Response:
        Invitation.read_query(request)
        return detail_response(request, match_id)


class Tables(StrictView):
    def get(self, request: Request) -> Response:
        query = TablesQuery.read_query(request)
        tables = queries.tables().filter(game__in=[query["game"]] if "game" in query else SLUGS)
        return Response(page(request, query, tables, summary))


class MyMatches(StrictView):
    permission_classes = [IsAuthenticated]

    def get(self, request: Request) -> Response:
        query, player = MyMatchesQuery.read_query(request), caller(request)
        of = queries.finished_of if query["status"] == "finished" else queries.unfinished_of

        def describe(match: Match) -> MyMatch:
            return {**summary(match, seated=True), "my_turn": queries.is_turn_of(match, player)}

        return Response(page(request, query, of(player), describe))
