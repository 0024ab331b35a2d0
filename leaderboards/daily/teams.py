"""The teams of one day, and what that day adds to each player's standing."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from typing import Any

from django.dispatch import receiver

from games import finding
from games.models import Deal, Match, Seat, Status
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


def teams(deal: Deal, board: str) -> list[Team]:
    """Best first. A match that ended after its day does not count: the deal was public by then."""
    counted = deal.matches.filter(status=Status.FINISHED, voided=False)
    counted = counted.filter(finished_at__lte=deal.closes_at).order_by("finished_at", "id")
    played = [
        (seats[0].score or 0, match, seats)
        for match in finding.with_seats(counted).defer("state")
        if _board_of(seats := list(match.seats.all())) == board
    ]
    scores = sorted(score for score, _, _ in played)

    def team(score: int, match: Match, seats: list[Seat]) -> Team:
        below, not_above = bisect_left(scores, score), bisect_right(scores, score)
        # Equals count half, so that a team alone stands at 50.
        percentile = 100 * (below + not_above) / 2 / len(scores)
        return Team(len(scores) - not_above + 1, score, percentile, match, seats)

    return sorted((team(*each) for each in played), key=lambda each: each.rank)


@receiver(deal_unsealed)
def rank_day(deal: Deal, **_: Any) -> None:
    if deal.day is None:
        return
    results = DailyResult.objects.filter(deal=deal)
    former = list(results)
    results.delete()
    ranked = DailyResult.objects.bulk_create(
        DailyResult(
            deal=deal,
            player=seat.player,
            board=board,
            percentile=0 if seat.forfeit else team.percentile,
        )
        for board in Ladder.values
        for team in teams(deal, board)
        for seat in team.seats
        if seat.player
    )
    for board in Ladder.values:
        if players := {each.player_id for each in (*former, *ranked) if each.board == board}:
            recount(deal.game, board, players)


def _board_of(seats: list[Seat]) -> Ladder:
    helped = any(seat.played_by or seat.bot_account for seat in seats)
    return Ladder.BOTS if helped else Ladder.PLAYERS
