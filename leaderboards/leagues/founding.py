"""What a league is founded with, from the API or from the form."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.lib.errors import invalid
from accounts.models import Player
from games.boards.registry import board_of
from games.clocks.pace import PRESETS, Clock
from leaderboards.competitions import founding
from leaderboards.competitions.models import GROUP_SIZE, Competition, Kind

LARGEST_GROUP = 30
LEAGUE_CLOCK = "daily"
WEEK = 7 * 24 * 60
SEASON = 4 * WEEK


def found_league(
    founder: Player,
    game: str,
    seats: int,
    group_size: int = GROUP_SIZE,
    clock: Clock = PRESETS[LEAGUE_CLOCK][1],
    stage_minutes: int = SEASON,
    **fields: Any,
) -> Competition:
    # Seats that the game lacks have an error of their own, which says more.
    if seats in board_of(game).game.seats:
        least = 2 if board_of(game).game.cooperative else seats
        if not least <= group_size <= LARGEST_GROUP:
            words = _("group_size: A division of this league can hold %(least)d to %(most)d.")
            raise invalid(words % {"least": least, "most": LARGEST_GROUP})
        if not seats <= fields.get("cap", seats):
            raise invalid(_("cap: Leave room for one table of %d.") % seats)
    fields |= {"game": game, "seats": seats, "group_size": group_size}
    return founding.found(founder, Kind.LEAGUE, clock, stage_minutes=stage_minutes, **fields)
