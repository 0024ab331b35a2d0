"""The teams of one day, and what that day adds to each player's standing.

In a game that is not co-operative, a team is the one person at a table.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.core.cache import caches
from django.db.models import BooleanField, Count, ExpressionWrapper, Max, Q, QuerySet
from django.dispatch import receiver

from accounts.lib.lookups import among
from games.boards.registry import BOARDS
from games.models import Deal, Match, Seat, Status
from games.play import forfeits, queries
from games.play.store.transaction import writing
from games.signals import deal_unsealed
from leaderboards.daily.models import DailyResult
from leaderboards.daily.standing import recount
from leaderboards.ratings.models import Ladder

KEPT_FROM = 1000
"""From so many tries on, readers share one reading of a day, for a second for each so many."""


class Try(NamedTuple):
    """All that ranks a table. A day may have thousands, so it holds no model."""

    match: str
    board: str
    score: int
    bot_finished: bool
    finished: bool

    @property
    def counted(self) -> bool:
        return self.finished and not self.bot_finished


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


class Ranking(Sequence[Team]):
    """Best first. Those who resigned or left share the last rank. Only a slice loads matches."""

    def __init__(self, tries: Sequence[Try] = ()) -> None:
        self.tries = sorted(
            tries, key=lambda each: (0, -each.score) if each.counted else (1, not each.finished)
        )
        self._scores = sorted(each.score for each in tries if each.counted)

    def __len__(self) -> int:
        return len(self.tries)

    def __getitem__(self, which: Any) -> Any:
        if isinstance(which, slice):
            return self.teams(self.tries[which])
        return self.teams([self.tries[which]])[0]

    def __iter__(self) -> Iterator[Team]:
        return iter(self.teams(self.tries))

    def teams(self, tries: Sequence[Try]) -> list[Team]:
        """One that is not listed here, such as a guest's, gets the rank that it would have."""
        loaded = queries.with_seats(Match.objects.defer("state"))
        matches = loaded.in_bulk([each.match for each in tries])
        return [self._team(each, matches[each.match]) for each in tries]

    def _team(self, own: Try, match: Match) -> Team:
        scores, together = self._scores, BOARDS[match.game].game.cooperative
        seats = [seat for seat in match.seats.all() if together or seat.player_id]
        rank, percentile = len(scores) + 1, 0.0
        if own.counted:
            below, not_above = bisect_left(scores, own.score), bisect_right(scores, own.score)
            # Equals count half, so that a team alone stands at 50.
            rank, percentile = rank - not_above, 100 * (below + not_above) / 2 / (len(scores) or 1)
        return Team(rank, own.score, percentile, match, seats, own.bot_finished, own.finished)


def rankings(deal: Deal | None, players: Collection[int] | None = None) -> dict[str, Ranking]:
    """For readers, by board. With `players`, only their teams, ranked among themselves."""
    if not deal:
        return defaultdict(Ranking)
    if players is not None:
        theirs = Seat.objects.filter(player__in=among(players), match__deal=deal)
        return _by_board(_listed(deal, Match.objects.filter(pk__in=theirs.values("match"))))
    key = f"tries:{deal.pk}:{deal.sealed}"
    if (tries := caches["standings"].get(key)) is None:
        tries = _listed(deal, deal.matches.all())
        if seconds := len(tries) // KEPT_FROM:
            caches["standings"].set(key, tries, seconds)
    return _by_board(tries)


def read(deal: Deal, matches: QuerySet[Match]) -> list[Try]:
    """The board goes by who sat down, so that leaving cannot move a bad day to the other.

    A match that ended after its day is unfinished, since the deal was public by then.
    """
    in_time = Q(status=Status.FINISHED, finished_at__lte=deal.closes_at)
    rows = matches.filter(seats__player__isnull=False).values_list(
        "id", "seat_count", ExpressionWrapper(in_time, BooleanField())
    )
    rows = rows.annotate(
        people=Count("seats", filter=Q(seats__player__is_bot=False)),
        score=Max("seats__score"),  # A team shares one.
        left=Count("seats", filter=Q(seats__forfeit__gt="") | Q(seats__stand_in=True)),
    )
    tries = []
    for match, size, finished, people, score, left in rows.order_by("finished_at", "id"):
        board = "players" if people == size else "bots"
        result = (score or 0, bool(left), True) if finished else (0, False, False)
        tries.append(Try(match, board, *result))
    return tries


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
        ranked = _by_board(_listed(deal, deal.matches.all()))
        latest = DailyResult.objects.bulk_create(
            DailyResult(deal=deal, player=seat.player, board=board, percentile=percentile)
            for board in boards_of(deal.game)
            for seat, percentile in _percentiles(ranked[board])
            if seat.player
        )
        for board in Ladder.values:
            if players := {each.player_id for each in (*former, *latest) if each.board == board}:
                recount(deal.game, board, players)


def _percentiles(ranking: Ranking) -> Iterator[tuple[Seat, float]]:
    """Giving up earns 0. One who finished after a teammate left has no result for the day."""
    for team in ranking:
        for seat in team.seats:
            if seat.forfeit or not team.bot_finished:
                yield seat, team.percentile


def _listed(deal: Deal, matches: QuerySet[Match]) -> list[Try]:
    """A try that is unfinished is listed once its day has ended.

    A guest's is private, and stays off the board: anyone can be as many guests as they like.
    """
    started = matches.filter(started_at__isnull=False, voided=False, private=False)
    return [each for each in read(deal, started) if each.finished or not deal.sealed]


def _by_board(tries: Sequence[Try]) -> dict[str, Ranking]:
    return {board: Ranking([t for t in tries if t.board == board]) for board in Ladder.values}
