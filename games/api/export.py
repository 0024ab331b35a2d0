"""The history as one stream: whole matches as NDJSON, or results as CSV."""

from collections.abc import Iterator
from typing import Any

from django.http import StreamingHttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.lib.csv_export import Cell, csv_lines
from accounts.lib.parsing import encode_json
from games.api.history import HistoryQuery, cursor_at, filtered
from games.api.schemas import ExportedMatch
from games.api.serializers import LIMIT_HELP
from games.history import feed, streams
from games.history.feed import Run
from games.history.summary import summaries
from games.models import Match, Transcript

MATCH_COLUMNS = ("id", "game", "finished_at", "rated", "voided", "league", "event", "seat_count")
SEAT_COLUMNS = ("seat", "player", "bot", "bot_account", "forfeit", "score", "place")
CSV_COLUMNS = (*MATCH_COLUMNS, *SEAT_COLUMNS, "cursor", "bot_finished")


class ExportQuery(HistoryQuery):
    limit = serializers.IntegerField(
        min_value=1, max_value=10**9, required=False, help_text=LIMIT_HELP
    )
    format = serializers.ChoiceField(
        ["ndjson", "csv"],
        default="ndjson",
        help_text="A whole match on each line, or a CSV row for each seat.",
    )


class Export(APIView):
    @extend_schema(
        operation_id="exportMatches",
        summary="Stream the history",
        tags=["History"],
        description="The schema is that of each line. If the last line's `cursor` is not "
        "`Plaza-Last-Cursor` the stream was cut: ask again from that cursor.\n\n"
        f"The CSV's columns are `{'`, `'.join(CSV_COLUMNS)}`.",
        parameters=[
            ExportQuery,
            OpenApiParameter(
                "Plaza-Last-Cursor",
                location="header",
                required=True,
                response=[200],
                description="The cursor that the stream ends with.",
            ),
        ],
        responses={(200, "application/x-ndjson"): ExportedMatch, (200, "text/csv"): str},
    )
    def get(self, request: Request) -> StreamingHttpResponse:
        query = ExportQuery.read_query(request)
        span = feed.span(filtered(query), query.get("cursor", 0), query.get("limit"))
        as_csv = query["format"] == "csv"
        response = streams.download(
            request,
            results(span.runs()) if as_csv else map(lines, span.runs()),
            f"matches.{query['format']}",
            "text/csv; charset=utf-8" if as_csv else "application/x-ndjson",
        )
        response["Plaza-Last-Cursor"] = cursor_at(span.last)
        return response


def lines(run: Run) -> bytes:
    matches: list[Match] = list(run.values())
    return b"".join(
        encode_json({**described, "moves": moves, "cursor": cursor_at(position)}) + b"\n"
        for position, described, moves in zip(
            run, summaries(matches), Transcript.of(matches), strict=True
        )
    )


def results(runs: Iterator[Run]) -> Iterator[bytes]:
    """A row for each seat."""
    yield "".join(csv_lines([CSV_COLUMNS])).encode()
    for run in runs:
        rows = (
            [
                *(_cell(match.get(name)) for name in MATCH_COLUMNS),
                *(_cell(seat.get(name)) for name in SEAT_COLUMNS),
                cursor_at(position),
                _cell(seat["bot_finished"]),
            ]
            for position, match in zip(run, summaries(list(run.values())), strict=True)
            for seat in match["seats"]
        )
        yield "".join(csv_lines(rows)).encode()


def _cell(value: Any) -> Cell:
    """Booleans and times are spelt as in the JSON."""
    if value is None or type(value) in (str, int):
        return value  # type: ignore[no-any-return]
    return encode_json(value).decode().strip('"')
