"""Leaderboards, and what a match did to ratings."""

from itertools import count
from typing import Any, cast

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from accounts.lib.errors import invalid
from accounts.social import friends
from games.api.schemas import Page
from games.api.serializers import Invitation, Paged, page
from games.boards.registry import BOARDS
from games.models import Deal
from games.play import queries
from leaderboards.api.schemas import (
    CooperativePlayer,
    DailyBoard,
    DailyTeam,
    MatchRatingList,
    RatedPlayer,
    RatingBoard,
    SeatRating,
)
from leaderboards.daily import best
from leaderboards.daily.models import DailyStanding
from leaderboards.daily.standing import standing
from leaderboards.daily.streaks import streak
from leaderboards.daily.teams import Team, boards_of, rankings
from leaderboards.ratings.bots import bot_levels
from leaderboards.ratings.fold import catching_up
from leaderboards.ratings.models import Ladder, Rating
from leaderboards.ratings.ranking import ranking

BOARD_HELP = "`bots` counts matches in which any seat was a bot's, and `players` the rest."


class LeaderboardQuery(Paged):
    board = serializers.ChoiceField(
        Ladder.values, default=Ladder.PLAYERS.value, help_text=BOARD_HELP
    )
    provisional = serializers.BooleanField(
        default=False, help_text="Include players whose rating or standing is still provisional."
    )


class DailyQuery(LeaderboardQuery):
    day = serializers.DateField(required=False, help_text="List those who played this day's deal.")
    friends = serializers.BooleanField(
        default=False, help_text="With `day`: rank only the caller and their friends."
    )


class MatchRatingsQuery(Invitation):
    board = serializers.ChoiceField(Ladder.values, required=False, help_text=BOARD_HELP)


class Leaderboard(APIView):
    @extend_schema(
        operation_id="getLeaderboard",
        summary="Read a leaderboard",
        tags=["Players"],
        parameters=[DailyQuery],
        responses={200: [RatingBoard, Page[CooperativePlayer], DailyBoard]},
    )
    def get(self, request: Request, game: str) -> Response:
        """A co-operative game ranks by percentile. With `day`, any game lists its daily deal."""
        cooperative, query = BOARDS[game].game.cooperative, DailyQuery.read_query(request)
        if "day" in query:
            return Response(_daily_teams(request, game, query))
        if query["friends"]:
            raise invalid(_("friends: Name a `day` too."))
        if cooperative:
            return Response(_cooperative_players(request, game, query))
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

        behind = game in catching_up()  # Asked first, so that old ratings never pass for final.
        ratings = ranking(game, query["board"], query["provisional"])
        listed = cast(RatingBoard, page(request, query, ratings, describe))
        listed["catching_up"] = behind
        if query["board"] == Ladder.BOTS:
            listed["levels"] = bot_levels(game)
        return Response(listed)


class MatchRatings(APIView):
    @extend_schema(
        operation_id="listMatchRatings",
        summary="See what a match did to ratings",
        tags=["History"],
        parameters=[MatchRatingsQuery],
        responses={200: MatchRatingList},
    )
    def get(self, request: Request, match_id: str) -> Response:
        query = MatchRatingsQuery.read_query(request)
        match, _seats = queries.visible(match_id, request.user.pk, query["invitation"])
        behind = match.rated and match.game in catching_up(until=match.finish_order or 0)
        changes = match.rating_changes.select_related("rating__player").order_by("seat")
        if "board" in query:
            changes = changes.filter(rating__board=query["board"])
        results: list[SeatRating] = [
            {
                "seat": change.seat,
                "player": change.rating.player.username,
                "board": change.rating.board,
                "before": change.before,
                "after": change.after,
                "provisional": change.provisional,
            }
            for change in changes
        ]
        return Response(MatchRatingList(results=results, next=None, catching_up=behind))


def _cooperative_players(
    request: Request, game: str, query: dict[str, Any]
) -> Page[CooperativePlayer]:
    ranks = count(query["offset"] + 1)

    def describe(row: DailyStanding) -> CooperativePlayer:
        return {
            "rank": next(ranks),
            "player": row.player.username,
            "bot_account": row.player.is_bot,
            "percentile": round(row.mean, 1),
            "matches": row.matches,
            "provisional": row.provisional,
        }

    return page(request, query, standing(game, query["board"], query["provisional"]), describe)


def _daily_teams(request: Request, game: str, query: dict[str, Any]) -> DailyBoard:
    if query["provisional"]:
        raise invalid(_("provisional: One day’s ranking lists every team. Leave it out."))
    day, reader = query["day"], request.user.pk
    deal = Deal.objects.filter(game=game, day=day).first()
    board = query["board"] if "board" in request.query_params else boards_of(game)[0]
    players = None
    if query["friends"]:
        if not reader:
            raise invalid(_("friends: Sign in, or send a token."))
        players = {reader, *friends.ids_of(caller(request))}
    listed = rankings(deal, players)[board]
    run = best.bot_run(deal)
    return {
        **page(request, query, listed, _team),
        "day": day,
        "sealed": bool(deal and deal.sealed),
        "bot_score": run.score if run else None,
        "streak": streak(reader, game, day).current if reader else None,
    }


def _team(team: Team) -> DailyTeam:
    return {
        "rank": team.rank,
        "players": [seat.name for seat in team.seats],
        "score": team.score,
        "percentile": round(team.percentile, 1),
        "bot_finished": team.bot_finished,
        "finished": team.finished,
        "forfeits": {seat.name: seat.forfeit for seat in team.seats if seat.forfeit},
        "match": None if team.match.sealed else team.match.id,
    }
