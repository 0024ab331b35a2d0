"""The tables of an in-person event, and their results."""

from dataclasses import replace
from typing import Annotated, Any, TypedDict

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller, scopes
from accounts.authentication.scopes import Scope
from accounts.lib.parsing import shaped
from accounts.models import Token
from games.api.schemas import Page, conflicts, request_example
from games.api.serializers import Paged, Strict, StrictView, page
from games.schemas import Moment, one_of
from leaderboards.api.competitions import organised
from leaderboards.api.rulings import describe as describe_ruling
from leaderboards.api.schemas import RulingRecord
from leaderboards.competitions import access
from leaderboards.competitions.models import Kind, Venue
from leaderboards.in_person import reporting, rulings, scores, slips, tables
from leaderboards.in_person.models import TableReport
from leaderboards.in_person.reporting import Action, Sender
from leaderboards.in_person.tables import RealTable, Status
from leaderboards.rulings.wording import sentence

TAGS = ["Real tables"]
_BARRED = ("already_confirmed", "ruled", "too_many_reports", "reseated")


class RealSeat(TypedDict):
    seat: int
    """From 0."""
    entrant: int
    name: str
    player: str | None
    """Null for an entrant who has no account."""
    score: int | None
    """As it counts, or until then as it was first reported."""
    place: int | None
    forfeit: bool


class TableReportRecord(TypedDict):
    """One thing that was said of a table's result. The lists are by seat."""

    id: int
    action: Annotated[str, one_of(TableReport.Action.values)]
    by: str
    seat: int | None
    """Null for an organiser who does not sit there."""
    organiser: bool
    slip: bool
    """Whether it was sent with the slip's key, and not from an account."""
    at: Moment
    scores: list[int]
    places: list[int]
    forfeits: list[int]
    """The seats that did not play, or left."""


class RealTableRecord(TypedDict):
    number: int
    """From 1."""
    venue: Annotated[str, one_of([Venue.IN_PERSON.value])]
    status: Annotated[str, one_of(Status.values)]
    """Only a confirmed result counts."""
    own_table: bool
    """Whether an organiser who sits there entered the result. Anyone at it may dispute that."""
    corrected: bool
    """Whether a confirmed result has been replaced."""
    seats: list[RealSeat]
    reports: list[TableReportRecord]
    """Oldest first."""


class Slip(TypedDict):
    number: int
    """Its table's."""
    url: str
    """For its QR code. Whoever has it can report and confirm for that table."""


class WholeNumbers(serializers.ListField):
    child = serializers.IntegerField()

    def to_internal_value(self, data: Any) -> Any:
        return shaped(data, list[int], self.field_name or "")


class TableDispute(Strict):
    request_id = serializers.CharField(
        default="", max_length=100, help_text="Any text. With it, a repeat is stored only once."
    )


class TableConfirmation(TableDispute):
    report = serializers.IntegerField(
        required=False, help_text="The `id` of the one that you saw. Needed if reports differ."
    )


class TableResult(TableDispute):
    scores = WholeNumbers(help_text="By seat. A team may give its one score alone.")
    places = WholeNumbers(
        required=False, allow_null=True, help_text="By seat, if a tie-break parted equal scores."
    )
    forfeits = WholeNumbers(required=False, help_text="The seats that did not play, or left.")
    checked = serializers.BooleanField(
        default=False, help_text="True takes a score that gave 400 `implausible_score`."
    )


class TableRuling(Strict):
    action = serializers.ChoiceField(rulings.ACTIONS)
    reason = serializers.CharField()
    places = WholeNumbers(required=False, help_text="For `set-places`: by seat, such as 1, 1, 3.")
    ruling = serializers.IntegerField(required=False, help_text="For `undo`: its `id`.")


class Tables(StrictView):
    @extend_schema(
        operation_id="listRealTables",
        summary="List a round's real tables",
        tags=TAGS,
        parameters=[Paged],
        responses={200: Page[RealTableRecord]},
    )
    def get(self, request: Request, slug: str, number: int) -> Response:
        query = Paged.read_query(request)
        stage = tables.find_round(access.find(Kind.EVENT, slug), number)
        found = tables.listed(stage.fixtures.all())
        return Response(page(request, query, found, lambda fixture: _describe(RealTable(fixture))))


class Slips(StrictView):
    permission_classes = [IsAuthenticated]
    read_scope = Scope.ORGANISE

    @extend_schema(
        operation_id="listResultSlips",
        summary="List the addresses on a round's result slips",
        tags=TAGS,
        parameters=[Paged],
        responses={200: Page[Slip]},
    )
    def get(self, request: Request, slug: str, number: int) -> Response:
        """For an organiser."""
        query = Paged.read_query(request)
        stage = tables.find_round(organised(request, Kind.EVENT, slug), number)
        listed = [
            Slip(number=table.number or 0, url=request.build_absolute_uri(url))
            for table, url in slips.report_urls(
                stage.fixtures.exclude(number=None).order_by("number")
            ).items()
        ]
        return Response(page(request, query, listed, lambda slip: slip))


class Reporting(StrictView):
    scope, organisers_scope = Scope.PLAY, Scope.ORGANISE


class Result(Reporting):
    @extend_schema(
        operation_id="reportTableResult",
        summary="Report a real table's scores",
        tags=TAGS,
        request=TableResult,
        responses={200: RealTableRecord, 409: conflicts(*_BARRED)},
        examples=[request_example({"scores": [52, 47, 47, 55], "places": [2, 4, 3, 1]})],
    )
    def post(self, request: Request, **where: Any) -> Response:
        """A seated player's scores are `reported`, and `disputed` if another's differ.

        An organiser's, sent with the scope `organise`, are confirmed at once and replace any other.
        """
        table, sender = _table_and_sender(request, **where)
        given = TableResult.read(request.data)
        once = given.pop("request_id")
        results = scores.read(table, **given)
        table = reporting.send(table, sender, Action.RESULT, results, request_id=once)
        return Response(_describe(table))


class Confirm(Reporting):
    @extend_schema(
        operation_id="confirmTableResult",
        summary="Confirm a real table's scores",
        tags=TAGS,
        request=TableConfirmation,
        responses={
            200: RealTableRecord,
            409: conflicts("nothing_reported", "disputed", "report_changed", *_BARRED),
        },
    )
    def post(self, request: Request, **where: Any) -> Response:
        """For another player at that table, or an organiser with the scope `organise`."""
        table, sender = _table_and_sender(request, **where)
        given = TableConfirmation.read(request.data)
        return Response(_describe(reporting.send(table, sender, Action.CONFIRM, **given)))


class Dispute(Reporting):
    @extend_schema(
        operation_id="disputeTableResult",
        summary="Dispute a real table's scores",
        tags=TAGS,
        request=TableDispute,
        responses={200: RealTableRecord, 409: conflicts("nothing_reported", *_BARRED)},
    )
    def post(self, request: Request, **where: Any) -> Response:
        """For another player at that table, or an organiser with the scope `organise`."""
        table, sender = _table_and_sender(request, **where)
        given = TableDispute.read(request.data)
        return Response(_describe(reporting.send(table, sender, Action.DISPUTE, **given)))


class Rulings(StrictView):
    scope = Scope.ORGANISE

    @extend_schema(
        operation_id="ruleOnRealTable",
        summary="Rule on a real table",
        tags=TAGS,
        request=TableRuling,
        responses={201: RulingRecord, 409: conflicts("no_change", "not_finished")},
        examples=[request_example({"action": "void", "reason": "A tile was missing."})],
    )
    def post(self, request: Request, **where: Any) -> Response:
        """For an organiser. Whoever has a seat there gets 403 `own_table`."""
        ruling = rulings.issue(_table(**where), caller(request), **TableRuling.read(request.data))
        return Response(describe_ruling(ruling, sentence(ruling)), status=201)


def _table(slug: str, number: int, table: int) -> RealTable:
    return tables.find(tables.find_round(access.find(Kind.EVENT, slug), number), table)


def _table_and_sender(request: Request, **where: Any) -> tuple[RealTable, Sender]:
    """An organiser whose token may only play is a player like the others."""
    table = _table(**where)
    if not (sender := reporting.sender_for(table, caller(request))):
        raise reporting.not_at_table()
    if isinstance(token := request.auth, Token):
        if Scope.ORGANISE not in token.scopes and sender.seat is not None:
            sender = replace(sender, organiser=False)
        scopes.require(token.scopes, Scope.ORGANISE if sender.organiser else Scope.PLAY)
    return table, sender


def _describe(table: RealTable) -> RealTableRecord:
    return {
        "number": table.number,
        "venue": Venue.IN_PERSON.value,
        "status": table.status.value,
        "own_table": table.own_table,
        "corrected": table.corrected,
        "seats": [
            {
                "seat": seat,
                "entrant": entry.pk,
                "name": entry.name,
                "player": entry.player.username if entry.player else None,
                "score": score,
                "place": place,
                "forfeit": forfeit,
            }
            for seat, (entry, score, place, forfeit) in enumerate(table.lines)
        ],
        "reports": [
            {
                "id": report.pk,
                "action": str(report.action),
                "by": table.name_behind(report),
                "seat": report.seat,
                "organiser": report.by_organiser,
                "slip": not report.by_id,
                "at": report.at,
                "scores": [score for score, _place, _forfeit in report.results],
                "places": [place for _score, place, _forfeit in report.results],
                "forfeits": [seat for seat, each in enumerate(report.results) if each[2]],
            }
            for report in table.reports
        ],
    }
