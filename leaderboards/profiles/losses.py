"""Where a player loses most against the strong bot, which played their seat of the same deal."""

from collections import defaultdict
from statistics import fmean
from typing import Any, NamedTuple

from accounts.models import Player
from games.boards.board import Board
from games.boards.registry import BOARDS
from leaderboards.profiles import charts

RECENT = 500
"""How many of a player's daily deals count, and how many of their analysed matches."""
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
    seats = player.seats.filter(
        score__isnull=False, forfeit="", stand_in=False, match__voided=False
    )
    shown = seats if own else seats.filter(match__private=False)
    found: dict[int, tuple[Any, ...]] = {}
    # Asked apart, since with OR the database would look through all of the player's matches.
    for run in ("match__deal__bot_run", "bot_run"):
        compared = shown.filter(**{f"{run}__score__isnull": False}).order_by("-match__finished_at")
        rows = compared.values_list("pk", "match__game", "breakdown", f"{run}__breakdown")
        found |= {row[0]: row[1:] for row in rows[:RECENT]}
    pairs: dict[str, list[tuple[Any, Any]]] = defaultdict(list)
    for game, breakdown, bots in found.values():
        pairs[game].append((breakdown, bots))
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
