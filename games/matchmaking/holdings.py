"""What finding a table stores about a player. None of it outlives them."""

from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.privacy.registry import Holding
from games.models import Seeker, TableInvitation


@receiver(signals.holdings_wanted)
def holdings(**_: Any) -> list[Holding]:
    return [
        Holding(Seeker, "player", "quick_play", ("game", "pace", "since")),
        Holding(TableInvitation, "player", "table_invitations", ("match", "declined")),
    ]
