"""Days off, on which a player's turn-based clocks stand still."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.lib.background import do_each
from accounts.lib.errors import RequestError, invalid
from accounts.models import Player
from games.models import Holiday, Seat, Status
from games.play import writer
from games.play.store.transaction import writing

DAYS_A_YEAR = 30


def current(player: Player) -> Holiday | None:
    return Holiday.objects.filter(player=player, ends_at__gt=timezone.now()).first()


def days_left(player: Player) -> int:
    """Of those allowed in any 365 days. A day that is begun counts as used."""
    recent = Holiday.objects.filter(player=player, ends_at__gt=timezone.now() - timedelta(365))
    used = sum((each.ends_at - each.starts_at for each in recent), timedelta())
    return max(0, (timedelta(DAYS_A_YEAR) - used).days)


def begin(player: Player, days: int) -> Holiday:
    with writing():
        Player.objects.select_for_update(no_key=True).get(pk=player.pk)
        if current(player):
            raise RequestError(409, "on_holiday", _("You are on holiday already."))
        if not 1 <= days <= (left := days_left(player)):
            words = _("You have %(left)d of %(all)d days of holiday left. Take at least one.")
            raise invalid(words % {"left": left, "all": DAYS_A_YEAR})
        now = timezone.now()
        holiday = Holiday.objects.create(
            player=player, starts_at=now, ends_at=now + timedelta(days)
        )
        _update_matches(player, holiday.ends_at)
    return holiday


def end(player: Player) -> None:
    """Coming back early keeps the days that were not used."""
    with writing():
        now = timezone.now()
        Holiday.objects.filter(player=player, ends_at__gt=now).update(ends_at=now)
        _update_matches(player, None)


def end_those_due() -> None:
    due = Seat.objects.filter(away_until__lte=timezone.now())
    do_each(lambda seat: writer.set_away(seat.match_id, seat.player_id or 0, None), due[:500])


def _update_matches(player: Player, until: datetime | None) -> None:
    seats = Seat.objects.filter(player=player, match__status=Status.PLAYING)
    for match_id in seats.order_by("match_id").values_list("match_id", flat=True):
        writer.set_away(match_id, player.pk, until)
