"""The teams of one day, and what that day adds to each player's standing."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.dispatch import receiver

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

    @property
    def departures(self) -> list[str]:
        return forfeits.departures(self.seats)


def teams(deal: Deal, board: str) -> list[Team]:
    """Best first. A match that ended after its day is not listed: the deal was public by then."""
    played = [
        (match, seats, forfeits.bot_finished(deal.game, seats[0], seats))
        for match, seats in _tries(deal, board)
        if _ended_in_time(match, deal)
    ]
    scores = sorted(seats[0].score or 0 for _, seats, bot_finished in played if not bot_finished)

    def team(match: Match, seats: list[Seat], bot_finished: bool) -> Team:
        score = seats[0].score or 0
        if bot_finished:
            return Team(len(scores) + 1, score, 0, match, seats, bot_finished)
        below, not_above = bisect_left(scores, score), bisect_right(scores, score)
        # Equals count half, so that a team alone stands at 50.
        percentile = 100 * (below + not_above) / 2 / len(scores)
        return Team(len(scores) - not_above + 1, score, percentile, match, seats, bot_finished)

    return sorted((team(*each) for each in played), key=lambda each: each.rank)


@receiver(deal_unsealed)
def rank_day(deal: Deal, **_: Any) -> None:
    """Replaces the results of a day that has closed. Later play on its deal changes none."""
    if deal.day is None:
        return
    with writing():
        results = DailyResult.objects.filter(deal=deal)
        former = list(results)
        results.delete()
        ranked = DailyResult.objects.bulk_create(
            DailyResult(deal=deal, player=seat.player, board=board, percentile=percentile)
            for board in Ladder.values
            for seat, percentile in _percentiles(deal, board)
            if seat.player
        )
        for board in Ladder.values:
            if players := {each.player_id for each in (*former, *ranked) if each.board == board}:
                recount(deal.game, board, players)


def _percentiles(deal: Deal, board: str) -> Iterator[tuple[Seat, float]]:
    """Giving up earns 0. One who finished after a teammate left has no result for the day."""
    for team in teams(deal, board):
        for seat in team.seats:
            if seat.forfeit or not team.bot_finished:
                yield seat, team.percentile
    for match, seats in _tries(deal, board):
        if not _ended_in_time(match, deal):
            yield from ((seat, 0) for seat in seats)


def _tries(deal: Deal, board: str) -> list[tuple[Match, list[Seat]]]:
    started = deal.matches.filter(started_at__isnull=False, voided=False)
    return [
        (match, seats)
        for match in queries.with_seats(started.order_by("finished_at", "id")).defer("state")
        if _board_of(seats := list(match.seats.all())) == board
    ]


def _ended_in_time(match: Match, deal: Deal) -> bool:
    ended = match.finished_at if match.status == Status.FINISHED else None
    return bool(ended and deal.closes_at and ended <= deal.closes_at)


def _board_of(seats: list[Seat]) -> Ladder:
    """The board goes by who sat down, so that leaving cannot move a bad day to the other."""
    helped = any(seat.bot or seat.bot_account for seat in seats)
    return Ladder.BOTS if helped else Ladder.PLAYERS
