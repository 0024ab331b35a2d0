"""Where a player loses most against the strong bot, which played their seat of the same deal."""

from collections import defaultdict
from statistics import fmean
from typing import Any, NamedTuple

from django.db.models import Q

from accounts.models import Player
from games.boards.board import Board
from games.boards.registry import BOARDS
from games.models import Seat
from leaderboards.profiles import charts

RECENT = 500
"""How many of a player's matches are looked through."""
LEAST_LOSS = 0.05


class Losses(NamedTuple):
    board: Board
    matches: int
    bars: list[charts.Bar]
    """The player's mean and the bot's, in each part of the score. The greatest loss is first."""

    @property
    def worst(self) -> float:
        """By how many points, or 0 if they are behind in none."""
        loss = self.bars[0].site - self.bars[0].own
        return loss if loss >= LEAST_LOSS else 0


def of(player: Player, own: bool) -> list[Losses]:
    """From closed daily deals and analysed matches. Only the player sees private ones."""
    seats = Seat.objects.filter(
        Q(bot_run__score__isnull=False) | Q(match__deal__bot_run__score__isnull=False),
        pk__in=player.seats.order_by("-id").values("pk")[:RECENT],
        score__isnull=False,
        forfeit="",
        stand_in=False,
        match__voided=False,
    )
    shown = seats if own else seats.filter(match__private=False)
    pairs: dict[str, list[tuple[Any, Any]]] = defaultdict(list)
    runs = "bot_run__breakdown", "match__deal__bot_run__breakdown"
    for game, breakdown, of_seat, of_deal in shown.values_list("match__game", "breakdown", *runs):
        pairs[game].append((breakdown, of_seat or of_deal))
    return [
        _losses(board, pairs[game])
        for game, board in BOARDS.items()
        if pairs[game] and board.categories.names and not board.game.cooperative
    ]


def _losses(board: Board, pairs: list[tuple[Any, Any]]) -> Losses:
    read = board.categories.read
    points = [(read(own), read(bots)) for own, bots in pairs]
    means = [
        (name, fmean(own[key] for own, _ in points), fmean(bots[key] for _, bots in points))
        for key, name in board.categories.names.items()
    ]
    return Losses(board, len(pairs), charts.bars(sorted(means, key=lambda row: row[1] - row[2])))
