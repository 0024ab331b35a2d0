"""Making an event, from the API or from its form."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.lib.errors import invalid
from accounts.models import Player
from games.boards.registry import board_of
from games.clocks.pace import PRESETS, Clock
from leaderboards.competitions import founding
from leaderboards.competitions.models import Competition, Format, Kind

MOST_ROUNDS = 100
EVENT_CLOCK = "relaxed"


def found_event(founder: Player, clock: Clock | None = None, **fields: Any) -> Competition:
    if board_of(fields["game"]).game.cooperative and fields["format"] != Format.SAME_DEAL:
        raise invalid(_("format: This game is co-operative, so its only format is same-deal."))
    return founding.found(founder, Kind.EVENT, clock or PRESETS[EVENT_CLOCK][1], **fields)
