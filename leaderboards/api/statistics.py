"""A game's statistics."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import asker
from games.api.serializers import Strict
from games.boards.registry import BOARDS
from leaderboards.api.ratings import BOARD_HELP
from leaderboards.ratings.models import Ladder
from leaderboards.statistics import counting, report


class StatisticsQuery(Strict):
    board = serializers.ChoiceField(
        Ladder.values, default=Ladder.PLAYERS.value, help_text=BOARD_HELP
    )
    seat_count = serializers.IntegerField(
        required=False, help_text="Only tables of this size, which is one of the game's `seats`."
    )


class GameStatistics(APIView):
    @extend_schema(
        operation_id="getStatistics",
        summary="Read a game's wins by seat, scores and own figures",
        tags=["History"],
        parameters=[StatisticsQuery],
        responses={200: report.Statistics},
    )
    def get(self, request: Request, game: str) -> Response:
        board, query = BOARDS[game], StatisticsQuery.read_query(request)
        size = report.read_size(board, query.get("seat_count"))
        report.READS.spend(asker(request))
        return Response(report.of(board, *counting.current(board), query["board"], size))
