"""Founding a league, starting its seasons, and reading how it stands."""

from typing import Any

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.authentication.scopes import Scope
from accounts.lib.errors import RequestError
from games.api.schemas import Page, conflicts, request_example
from games.api.serializers import GameFilter, Paged, Strict, StrictView, page
from games.boards.registry import BOARDS
from leaderboards.api.competitions import (
    NewCompetition,
    Start,
    organised,
    standing,
    summary,
    with_organisers,
)
from leaderboards.api.console import Changes
from leaderboards.api.schemas import (
    CANNOT_START,
    DivisionTable,
    LeagueDetail,
    SeasonDetail,
    SeasonSummary,
)
from leaderboards.competitions import access, founding, stages
from leaderboards.competitions.models import Competition, Entry, Kind, Stage
from leaderboards.leagues import divisions


class NewLeague(NewCompetition):
    group_size = serializers.IntegerField(required=False)


class Leagues(StrictView):
    scope = Scope.ORGANISE

    @extend_schema(
        operation_id="listLeagues",
        summary="List leagues",
        tags=["Leagues"],
        parameters=[GameFilter],
        responses={200: Page[LeagueDetail]},
    )
    def get(self, request: Request) -> Response:
        query, leagues = GameFilter.read_query(request), _leagues()
        if "game" in query:
            leagues = leagues.filter(game=query["game"])
        return Response(page(request, query, leagues, _league))

    @extend_schema(
        operation_id="foundLeague",
        summary="Found a league",
        tags=["Leagues"],
        request=NewLeague,
        responses={201: LeagueDetail, 409: conflicts("slug_taken")},
        examples=[
            request_example(
                {
                    "slug": "harbour",
                    "name": "Harbour League",
                    "game": next(iter(BOARDS)),
                    "seats": 3,
                }
            )
        ],
    )
    def post(self, request: Request) -> Response:
        """You become its organiser, without being entered."""
        league = founding.found_league(caller(request), **NewLeague.read(request.data))
        return Response(_league(_leagues().get(pk=league.pk)), status=201)


class League(StrictView):
    scope = Scope.ORGANISE

    @extend_schema(
        operation_id="getLeague",
        summary="Read a league",
        tags=["Leagues"],
        responses={200: LeagueDetail},
    )
    def get(self, request: Request, slug: str) -> Response:
        Strict.read_query(request)
        return Response(_league(_leagues().get(pk=access.find(Kind.LEAGUE, slug).pk)))

    @extend_schema(
        operation_id="changeLeague",
        summary="Change a league's terms",
        tags=["Console"],
        request=Changes,
        responses={200: LeagueDetail, 409: conflicts("competition_over")},
    )
    def patch(self, request: Request, slug: str) -> Response:
        """For an organiser. Only the terms that you send are changed."""
        league = organised(request, Kind.LEAGUE, slug)
        Changes.apply(request, league)
        return Response(_league(_leagues().get(pk=league.pk)))


class Seasons(StrictView):
    scope = Scope.ORGANISE

    @extend_schema(
        operation_id="listSeasons",
        summary="List seasons",
        tags=["Leagues"],
        parameters=[Paged],
        responses={200: Page[SeasonSummary]},
    )
    def get(self, request: Request, slug: str) -> Response:
        seasons = access.find(Kind.LEAGUE, slug).stages.all()
        return Response(page(request, Paged.read_query(request), seasons, _dates))

    @extend_schema(
        operation_id="startSeason",
        summary="Start the next season now",
        tags=["Leagues"],
        request=Start,
        responses={201: SeasonDetail, 409: CANNOT_START},
    )
    def post(self, request: Request, slug: str) -> Response:
        """For an organiser."""
        league = organised(request, Kind.LEAGUE, slug)
        season = stages.start_next(league, **Start.read(request.data))
        assert season
        return Response(_season(league, season), status=201)


class Season(StrictView):
    @extend_schema(
        operation_id="getSeason",
        summary="Read a season's divisions and standings",
        tags=["Leagues"],
        responses={200: SeasonDetail},
    )
    def get(self, request: Request, slug: str, number: int) -> Response:
        Strict.read_query(request)
        league = access.find(Kind.LEAGUE, slug)
        stages.catch_up(league)
        if season := league.stages.filter(number=number).first():
            return Response(_season(league, season))
        raise RequestError(404, "not_found", _("%s has had no such season.") % league)


def _leagues() -> QuerySet[Competition]:
    entrants = Count("entries", filter=Q(entries__state=Entry.State.ENTERED))
    latest = Stage.objects.filter(competition=OuterRef("pk")).order_by("-number").values("number")
    leagues = Competition.objects.filter(kind=Kind.LEAGUE).annotate(entrants=entrants)
    return with_organisers(leagues).annotate(seasons=Subquery(latest[:1])).order_by("id")


def _league(league: Any) -> LeagueDetail:
    return {
        **summary(league),
        "group_size": league.group_size,
        "entrants": league.entrants,
        "seasons": league.seasons or 0,
    }


def _dates(season: Stage) -> SeasonSummary:
    return {
        "number": season.number,
        "status": season.status,
        "started_at": season.started_at,
        "deadline": season.deadline,
        "finished_at": season.finished_at,
    }


def _season(league: Competition, season: Stage) -> SeasonDetail:
    tables: list[DivisionTable] = [
        {
            "tier": division.tier,
            "name": division.name,
            "matches": [sitting.match for sitting in division.sittings if sitting.match],
            "standings": [
                standing(side.standing, entry) | {"team": side.team or None}
                for side in division.sides
                for entry in side.entries
            ],
        }
        for division in divisions.cached(league, season)
    ]
    return {**_dates(season), "divisions": tables}
