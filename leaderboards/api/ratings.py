from itertools import count
from typing import cast

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import finding
from games.api.queries import Paged, page
from games.boards.registry import board_of
from leaderboards.api import daily
from leaderboards.api.answers import RatedPlayer, RatingBoard, SeatRating
from leaderboards.ratings.models import Ladder, Rating
from leaderboards.ratings.ranking import bot_levels, ranking


class LeaderboardQuery(Paged):
    board = serializers.ChoiceField(Ladder.values, default=Ladder.PLAYERS.value)
    provisional = serializers.BooleanField(default=False)


class DailyQuery(LeaderboardQuery):
    day = serializers.DateField(required=False)


class Leaderboard(APIView):
    def get(self, request: Request, game: str) -> Response:
        if board_of(game).game.cooperative:
            query = DailyQuery.read_query(request)
            listing = daily.one_day if "day" in query else daily.all_time
            return Response(listing(request, game, query))
        query = LeaderboardQuery.read_query(request)
        ranks = count(query["offset"] + 1)

        def describe(rating: Rating) -> RatedPlayer:
            return {
                "rank": next(ranks),
                "player": rating.player.username,
                "bot_account": rating.player.is_bot,
                "rating": rating.shown,
                "matches": rating.matches,
                "provisional": rating.provisional,
            }

        ratings = ranking(game, query["board"], query["provisional"])
        answer = cast(RatingBoard, page(request, query, ratings, describe))
        if query["board"] == Ladder.BOTS:
            answer["levels"] = bot_levels(game)
        return Response(answer)


class MatchRatings(APIView):
    def get(self, request: Request, match_id: str) -> Response:
        invitation = request.query_params.get("invitation", "")
        match, _seats = finding.visible(match_id, request.user.pk, invitation)
        results: list[SeatRating] = [
            {
                "seat": change.seat,
                "player": change.rating.player.username,
                "board": change.rating.board,
                "before": change.before,
                "after": change.after,
                "provisional": change.provisional,
            }
            for change in match.rating_changes.select_related("rating__player").order_by("seat")
        ]
        return Response({"results": results, "next": None})
