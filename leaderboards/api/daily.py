"""The leaderboard of a co-operative game."""

from itertools import count
from typing import Any

from rest_framework.request import Request

from games.api.schemas import Page
from games.api.serializers import page
from games.models import Deal
from leaderboards.api.schemas import CooperativePlayer, DailyBoard, DailyTeam
from leaderboards.daily.models import DailyStanding
from leaderboards.daily.standing import standing
from leaderboards.daily.teams import Team, teams


def all_time(request: Request, game: str, query: dict[str, Any]) -> Page[CooperativePlayer]:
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


def one_day(request: Request, game: str, query: dict[str, Any]) -> DailyBoard:
    deal = Deal.objects.filter(game=game, day=query["day"]).first()
    answer = page(request, query, teams(deal, query["board"]) if deal else [], _team)
    return {**answer, "day": query["day"], "sealed": bool(deal and deal.sealed)}


def _team(team: Team) -> DailyTeam:
    return {
        "rank": team.rank,
        "players": [seat.name for seat in team.seats],
        "score": team.score,
        "percentile": round(team.percentile, 1),
        "bot_finished": team.bot_finished,
        "forfeits": {seat.name: seat.forfeit for seat in team.seats if seat.forfeit},
        "match": None if team.match.sealed else team.match.id,
    }
