"""Built-in bots move for the demo's accounts, through the one writer and with no worker."""

from collections.abc import Mapping
from random import Random

import msgspec

from games.bots.protocol import situation
from games.bots.registry import bots_of
from games.models import Match, Status
from games.models.snapshot import Snapshot
from games.play import writer
from games.play.store.transaction import writing


def play_out(match: Match, levels: Mapping[int, str]) -> None:
    """`levels` says which bot thinks for each account."""
    now, chance = match.snapshot(match.load_seats()), Random(match.id)
    with writing():  # One commit for the match, and not one for each move.
        while now.status == Status.PLAYING:
            now = _moved(now, levels, chance)
    writer.finish(match.id)


def _moved(now: Snapshot, levels: Mapping[int, str], chance: Random) -> Snapshot:
    bots, everyone = bots_of(now.game), frozenset(range(now.seat_count))
    for number in now.rules.awaiting(now.position):
        seat = now.seats[number]
        player = seat.player or 0
        think = bots.get(levels[player], bots["normal"])
        move = think(situation(now.rules, now.position, number, everyone), chance)
        if move is not None:
            return writer.move(now.id, player, seat.turn, msgspec.to_builtins(move))
    raise RuntimeError(f"Every bot is waiting for another in match {now.id}.")
