"""Players as anyone may see them: ratings, how those came about, and records against others."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.lib.errors import RequestError, invalid
from accounts.models import Player
from games.api.schemas import Page
from games.api.serializers import GAME_HELP, GameField, Paged, Strict, page
from games.models import Match
from leaderboards.api.ratings import BOARD_HELP
from leaderboards.api.schemas import (
    CurrentRating,
    HeadToHeadRecord,
    OpponentRecord,
    PastRating,
    PastRatingList,
    PlayerList,
    PlayerProfile,
    PlayerSummary,
)
from leaderboards.profiles import records
from leaderboards.ratings.fold import catching_up
from leaderboards.ratings.models import Ladder, Rating, RatingChange
from leaderboards.ratings.skill import is_provisional


class GameQuery(Paged):
    game = GameField(rated_only=True, required=False, help_text=GAME_HELP)


class RatingsQuery(GameQuery):
    board = serializers.ChoiceField(Ladder.values, required=False, help_text=BOARD_HELP)


class Players(APIView):
    @extend_schema(
        operation_id="listPlayers",
        summary="List players, oldest first",
        tags=["Players"],
        parameters=[Paged],
        responses={200: PlayerList},
    )
    def get(self, request: Request) -> Response:
        players = Player.objects.filter(is_guest=False).only("username", "is_bot").order_by("id")
        listed = page(request, Paged.read_query(request), players, lambda player: player)
        behind = bool(catching_up())
        return Response({**listed, "results": _described(listed["results"]), "catching_up": behind})


class Profile(APIView):
    @extend_schema(
        operation_id="getPlayer",
        summary="Read a profile",
        tags=["Players"],
        responses={200: PlayerProfile},
    )
    def get(self, request: Request, name: str) -> Response:
        Strict.read_query(request)
        player = find_player(name)
        behind = catching_up()
        (summary,) = _described([player])
        profile: PlayerProfile = {
            **summary,
            "games": records.by_game(player),
            "catching_up": any(rating["game"] in behind for rating in summary["ratings"]),
        }
        return Response(profile)


class RatingHistory(APIView):
    @extend_schema(
        operation_id="listPlayerRatings",
        summary="Read a rating history, oldest first",
        tags=["Players"],
        parameters=[RatingsQuery],
        responses={200: PastRatingList},
    )
    def get(self, request: Request, name: str) -> Response:
        query = RatingsQuery.read_query(request)
        filters = {key: query[key] for key in ("game", "board") if key in query}
        behind = catching_up()
        ratings = find_player(name).ratings.filter(**filters).in_bulk()
        changes: QuerySet[RatingChange, Any] = (
            RatingChange.objects.filter(rating__in=list(ratings))
            .order_by("finish_order")
            .values_list("rating", "match", "before", "after", "matches", "sigma", named=True)
        )

        def describe(change: Any) -> PastRating:
            return {
                "match": change.match,
                "game": ratings[change.rating].game,
                "board": ratings[change.rating].board,
                "before": change.before,
                "after": change.after,
                "provisional": is_provisional(change.matches, change.sigma),
                "finished_at": None,
            }

        listed = page(request, query, changes, describe)
        # Looked up afterwards, since a join would also be made for every row that is skipped.
        matches = Match.objects.filter(pk__in=[row["match"] for row in listed["results"]])
        finished = dict(matches.values_list("id", "finished_at"))
        for row in listed["results"]:
            row["finished_at"] = finished[row["match"]]
        games = {rating.game for rating in ratings.values()}
        return Response({**listed, "catching_up": bool(behind & games)})


class Opponents(APIView):
    @extend_schema(
        operation_id="listOpponents",
        summary="List opponents, the most often met first",
        tags=["Players"],
        parameters=[GameQuery],
        responses={200: Page[OpponentRecord]},
    )
    def get(self, request: Request, name: str) -> Response:
        query = GameQuery.read_query(request)
        games = [query["game"]] if "game" in query else records.rival_games()
        listed = page(request, query, records.opponents(find_player(name), games), dict)
        met = Player.objects.filter(pk__in=[row["opponent"] for row in listed["results"]])
        names = dict(met.values_list("id", "username"))
        for row in listed["results"]:
            row["opponent"] = names[row["opponent"]]
        return Response(listed)


class HeadToHead(APIView):
    @extend_schema(
        operation_id="getHeadToHead",
        summary="Read a head-to-head record",
        tags=["Players"],
        responses={200: HeadToHeadRecord},
    )
    def get(self, request: Request, name: str, other: str) -> Response:
        Strict.read_query(request)
        player, opponent = find_player(name), find_player(other)
        if player == opponent:
            raise invalid(_("Name two different players."))
        games = records.against(player, opponent)
        return Response(
            HeadToHeadRecord(
                player=player.username,
                opponent=opponent.username,
                matches=sum(game["matches"] for game in games),
                wins=sum(game["wins"] for game in games),
                draws=sum(game["draws"] for game in games),
                losses=sum(game["losses"] for game in games),
                games=games,
            )
        )


def find_player(name: str) -> Player:
    if player := Player.named(name).first():
        return player
    raise RequestError(404, "not_found", _("There is no such player."))


def _described(players: list[Player]) -> list[PlayerSummary]:
    ratings: dict[int, list[CurrentRating]] = {player.pk: [] for player in players}
    for rating in Rating.objects.filter(player__in=list(ratings)).order_by("game", "-board"):
        ratings[rating.player_id].append(
            {
                "game": rating.game,
                "board": rating.board,
                "rating": rating.shown,
                "matches": rating.matches,
                "provisional": rating.provisional,
            }
        )
    return [
        {
            "name": player.username,
            "bot_account": player.is_bot,
            "ratings": ratings[player.pk],
        }
        for player in players
    ]
