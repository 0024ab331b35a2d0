"""An account that has played nothing may become a bot's, for good."""

from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from accounts.models import Player
from games.models import FormerSeat, Seat, Status
from games.play.store.transaction import writing


def has_played(player: Player) -> bool:
    """A seat at an open table counts, since the others sat down with a person."""
    seats = Seat.objects.filter(player=player)
    held = seats.exclude(match__status=Status.ABORTED, match__started_at=None)
    return held.exists() or FormerSeat.objects.filter(player=player).exists()


def convert(player: Player) -> None:
    """A later change would move old results from one board to the other."""
    with writing():
        if not player.is_bot and has_played(player):
            words = _("Only an account that has never had a seat can become a bot. Make a new one.")
            raise RequestError(409, "has_played", words)
        player.is_bot = True
        player.save(update_fields=["is_bot"])
