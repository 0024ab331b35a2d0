"""How the best played a deal that has closed, beside the strong bot and the reader."""

from typing import NamedTuple

from games.boards.board import Played, Recap
from games.boards.registry import BOARDS
from games.jobs import bot_runs
from games.models import BotRun, Deal, Match, Move
from leaderboards.daily.teams import Ranking, Team

SHOWN = 3


class Attempt(NamedTuple):
    team: Team | None
    """None for the strong bot."""
    score: int
    recap: Recap


def bot_run(deal: Deal | None) -> BotRun | None:
    return BotRun.objects.filter(deal=deal).first() if deal and not deal.sealed else None


def attempts(deal: Deal, everyone: Ranking, own: Team | None, run: BotRun | None) -> list[Attempt]:
    """The winner, the strong bot, the reader, and then the runners-up."""
    board = BOARDS[deal.game]
    if deal.sealed or not board.installed:
        return []
    best = [team for team in everyone[:SHOWN] if team.counted]
    shown = {team.match.id: team for team in (*best[:1], own, *best) if team and team.counted}
    matches = Match.objects.in_bulk(list(shown))
    log = Move.objects.filter(match__in=list(shown), turn__isnull=False)
    moves = list(log.values_list("match", "seat", "move"))

    def attempt(team: Team) -> Attempt:
        match, seat = matches[team.match.id], team.seats[0]
        made = [move for each, by, move in moves if (each, by) == (match.id, seat.number)]
        played = Played(match.position, seat.number, seat.breakdown or {}, made)
        return Attempt(team, team.score, board.recap(played))

    found = [attempt(team) for team in shown.values() if team.match.has_rules]
    if run and run.score is not None:
        found.insert(1, Attempt(None, run.score, board.recap(bot_runs.played(run))))
    return found
