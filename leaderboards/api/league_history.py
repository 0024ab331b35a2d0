"""A league's past: its champions, its all-time table, and players' paths through its tiers."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.schemas import Page
from games.api.serializers import Paged, StrictView, page
from leaderboards.api.players import find_player
from leaderboards.api.schemas import AllTimeRow, LeagueCareer, PathStep, SeasonChampions
from leaderboards.competitions import access
from leaderboards.competitions.models import Entry, Kind
from leaderboards.leagues import all_time, history


class Champions(StrictView):
    @extend_schema(
        operation_id="listChampions",
        summary="List the champions of each finished season, newest first",
        tags=["Leagues"],
        parameters=[Paged],
        responses={200: Page[SeasonChampions]},
    )
    def get(self, request: Request, slug: str) -> Response:
        league = access.find(Kind.LEAGUE, slug)
        ended = league.stages.exclude(finished_at=None).reverse()
        listed = page(request, Paged.read_query(request), ended, lambda season: season)
        titles = history.titles(league, listed["results"])
        return Response({**listed, "results": list(map(_champions, titles))})


class AllTime(StrictView):
    @extend_schema(
        operation_id="getAllTimeTable",
        summary="Read the all-time table",
        tags=["Leagues"],
        parameters=[Paged],
        responses={200: Page[AllTimeRow]},
    )
    def get(self, request: Request, slug: str) -> Response:
        """Over the finished seasons: by titles, points in the top tier, best tier and wins."""
        league = access.find(Kind.LEAGUE, slug)
        listed = page(request, Paged.read_query(request), all_time.table(league), lambda row: row)
        records = listed["results"]
        entries = league.entries.select_related("player").in_bulk([each.entry for each in records])
        rows = [_record(each, entries[each.entry], league.in_teams) for each in records]
        return Response({**listed, "results": rows})


class Path(StrictView):
    @extend_schema(
        operation_id="getLeaguePath",
        summary="List a player's seasons in a league, newest first",
        tags=["Leagues"],
        parameters=[Paged],
        responses={200: Page[PathStep]},
    )
    def get(self, request: Request, slug: str, name: str) -> Response:
        query, league = Paged.read_query(request), access.find(Kind.LEAGUE, slug)
        entry = history.find(league, name)
        placements = entry.placements.select_related("stage").order_by("-stage__number")
        listed = page(request, query, placements, lambda each: each)
        steps = history.path(league, entry, listed["results"])
        return Response({**listed, "results": list(map(_step, steps))})


class Careers(StrictView):
    @extend_schema(
        operation_id="listPlayerLeagues",
        summary="List the leagues that a player has played in, the latest first",
        tags=["Players"],
        parameters=[Paged],
        responses={200: Page[LeagueCareer]},
    )
    def get(self, request: Request, name: str) -> Response:
        entries = history.league_entries(find_player(name))
        listed = page(request, Paged.read_query(request), entries, lambda entry: entry)
        careers = history.careers(listed["results"])
        return Response({**listed, "results": list(map(_career, careers))})


def _champions(title: history.Title) -> SeasonChampions:
    return {
        "season": title.season.number,
        "finished_at": title.season.finished_at,
        "champions": [
            {
                "name": side.name,
                "players": [entry.name for entry in side.entries],
                "points": float(side.standing.points),
            }
            for side in title.winners
        ],
    }


def _record(record: all_time.Record, entry: Entry, in_teams: bool) -> AllTimeRow:
    return {
        "rank": record.rank,
        "name": entry.name,
        "player": entry.player.username if entry.player else None,
        "titles": record.titles,
        "top_points": float(record.top_points),
        "best_tier": record.best_tier,
        "seasons": record.seasons,
        "played": record.played,
        "wins": None if in_teams else record.wins,
    }


def _step(step: history.Step) -> PathStep:
    return {
        "season": step.season.number,
        "status": step.season.status,
        "tier": step.division.tier,
        "division": step.division.name,
        "team": step.side.team or None,
        "rank": step.side.standing.rank,
        "size": len(step.division.sides),
        "points": float(step.side.standing.points),
        "champion": step.champion,
    }


def _career(career: history.Career) -> LeagueCareer:
    return {
        "league": career.entry.competition.slug,
        "name": career.entry.competition.name,
        "titles": career.titles,
        "path": [
            {"season": s.season, "tier": s.tier, "champion": s.champion} for s in career.spots
        ],
    }
