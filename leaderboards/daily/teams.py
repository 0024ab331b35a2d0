"""The teams of one day, and what that day adds to each player's standing.

In a game that is not co-operative, a team is the one person at a table.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any

from django.dispatch import receiver

from games.boards.registry import BOARDS
from games.models import Deal, Match, Seat, Status
from games.play import forfeits, queries
from games.play.store.transaction import writing
from games.signals import deal_unsealed
from leaderboards.daily.models import DailyResult
from leaderboards.daily.standing import recount
from leaderboards.ratings.models import Ladder


@dataclass(frozen=True)
class Team:
    rank: int
    score: int
    percentile: float
    match: Match
    seats: list[Seat]
    bot_finished: bool
    """Whether a bot took over for one of them. If so, the score is compared with no other."""
    finished: bool = True
    """False if the day ended first. Then the score is 0."""

    @property
    def counted(self) -> bool:
        return self.finished and not self.bot_finished

    @property
    def departures(self) -> list[str]:
        return forfeits.departures(self.seats)


def teams(deal: Deal, board: str) -> list[Team]:
    """Best first. A try that is unfinished is listed once its day has ended."""
    tries = (team_of(deal, match) for match in _tries(deal, board))
    return ranked([team for team in tries if team.finished or not deal.sealed])


def team_of(deal: Deal, match: Match) -> Team:
    """As yet with no rank. A match that ended after its day is unfinished: the deal was public."""
    seats = list(match.seats.all())
    if not BOARDS[deal.game].game.cooperative:
        seats = [seat for seat in seats if seat.player_id]
    if not _ended_in_time(match, deal):
        return Team(0, 0, 0, match, seats, bot_finished=False, finished=False)
    helped = forfeits.bot_finished(deal.game, seats[0], seats)
    return Team(0, seats[0].score or 0, 0, match, seats, helped)


def ranked(unranked: list[Team]) -> list[Team]:
    """Those who resigned or left share the last rank."""
    scores = sorted(team.score for team in unranked if team.counted)

    def placed(team: Team) -> Team:
        if not team.counted:
            return replace(team, rank=len(scores) + 1, percentile=0)
        below, not_above = bisect_left(scores, team.score), bisect_right(scores, team.score)
        # Equals count half, so that a team alone stands at 50.
        percentile = 100 * (below + not_above) / 2 / len(scores)
        return replace(team, rank=len(scores) - not_above + 1, percentile=percentile)

    return sorted(map(placed, unranked), key=lambda team: (team.rank, not team.finished))


def among(everyone: list[Team], players: Collection[int]) -> list[Team]:
    """The teams that have any of these players, ranked among themselves."""
    return ranked([team for team in everyone if any(s.player_id in players for s in team.seats)])


def boards_of(game: str) -> list[Ladder]:
    """Rivals always meet the site's bots."""
    return list(Ladder) if BOARDS[game].game.cooperative else [Ladder.BOTS]


@receiver(deal_unsealed)
def rank_day(deal: Deal, **_: Any) -> None:
    """Replaces the results of a day that has closed. Later play on its deal changes none."""
    if deal.day is None:
        return
    with writing():
        results = DailyResult.objects.filter(deal=deal)
        former = list(results)
        results.delete()
        latest = DailyResult.objects.bulk_create(
            DailyResult(deal=deal, player=seat.player, board=board, percentile=percentile)
            for board in boards_of(deal.game)
            for seat, percentile in _percentiles(deal, board)
            if seat.player
        )
        for board in Ladder.values:
            if players := {each.player_id for each in (*former, *latest) if each.board == board}:
                recount(deal.game, board, players)


def _percentiles(deal: Deal, board: str) -> Iterator[tuple[Seat, float]]:
    """Giving up earns 0. One who finished after a teammate left has no result for the day."""
    for team in teams(deal, board):
        for seat in team.seats:
            if seat.forfeit or not team.bot_finished:
                yield seat, team.percentile


def _tries(deal: Deal, board: str) -> list[Match]:
    """A guest's is private, and stays off the board: anyone can be as many guests as they like."""
    started = deal.matches.filter(started_at__isnull=False, voided=False, private=False)
    matches = queries.with_seats(started.order_by("finished_at", "id")).defer("state")
    return [match for match in matches if board_of(match) == board]


def _ended_in_time(match: Match, deal: Deal) -> bool:
    ended = match.finished_at if match.status == Status.FINISHED else None
    return bool(ended and deal.closes_at and ended <= deal.closes_at)


def board_of(match: Match) -> Ladder:
    """The board goes by who sat down, so that leaving cannot move a bad day to the other."""
    helped = any(seat.bot or seat.bot_account for seat in match.seats.all())
    return Ladder.BOTS if helped else Ladder.PLAYERS
