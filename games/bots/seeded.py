"""Bots that answer the same play with the same moves, as at every table of a daily deal."""

import hmac
import logging
from random import Random
from typing import Any

from games.bots import thinker
from games.bots.protocol import Answer, Situation

logger = logging.getLogger(__name__)


def choose(
    game: str, level: str, facing: Situation[Any, Any], deal: bytes, turn: int, urgent: bool = True
) -> Answer:
    """A seat's move on that turn. It raises `BotInterrupted`, since no stopgap would be the same.

    The bot's chance is a one-way hash of the deal's seed, so its play tells nothing of the deal.
    """
    seed = hmac.digest(deal, f"bot/{facing.seat}/{turn}".encode(), "sha256")
    try:
        return thinker.ask(game, level, facing, seed, urgent)
    except thinker.BotInterrupted:
        raise
    except thinker.BotFailed as error:
        # It fails so for everyone who reaches this position, and all get the same plain move.
        logger.warning("The %s bot in seat %d of %s: %s", level, facing.seat, game, error)
        return Answer(Random(seed).choice(facing.legal))
