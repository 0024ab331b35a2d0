"""What finding a table stores about a player. None of it outlives them."""

from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.privacy.registry import PersonalData
from games.models import Seeker, TableInvitation


@receiver(signals.personal_data_wanted)
def holdings(**_: Any) -> list[PersonalData]:
    return [
        PersonalData(Seeker, "player", "quick_play", ("game", "pace", "since")),
        PersonalData(TableInvitation, "player", "table_invitations", ("match", "declined")),
    ]
