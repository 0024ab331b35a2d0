"""Reminding people of turn-based matches that wait for them. `timers` sets each `remind_at`."""

from datetime import timedelta
from typing import Any

from django.db.models import F
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from accounts.models import MailTopic, PendingMail
from accounts.notifications import inbox, mail_queue, mailer
from games.models import Seat, Status, Uptime
from games.play.store.transaction import writing

LOW = 1 / 6
"""The share of its bank at which a turn-based clock is low."""

_BATCH = 200


def sweep(most: int = 2000) -> None:
    now = Uptime.site_time()
    due = Seat.objects.filter(remind_at__lte=now)
    for _batch in range(most // _BATCH):
        if not due.exists():
            return
        with writing():
            # A seat that a move is changing is left for the next sweep, if it is due then.
            held = due.select_for_update(of=["self"], skip_locked=True, no_key=True)
            _remind(list(held.select_related("match").defer("match__state")[:_BATCH]), now)


def _remind(seats: list[Seat], now: float) -> None:
    """First of the turn, and again when the clock is low."""
    turns = []
    for seat in seats:
        if seat.remaining(now) <= (seat.match.bank or 0) * LOW:
            url = seat.match.get_absolute_url()
            inbox.notify(
                [seat.player_id or 0],
                "clock",
                url,
                game=seat.match.game,
                seconds=int(seat.remaining(now)),
            )
            Seat.objects.filter(pk=seat.pk).update(remind_at=None)
        else:
            turns.append(seat)
    mail_queue.add([_turn_mail(seat, now) for seat in turns])
    for bank in {seat.match.bank or 0 for seat in turns}:
        alike = Seat.objects.filter(pk__in=[s.pk for s in turns if s.match.bank == bank])
        alike.update(remind_at=F("running_since") + F("time_left") - bank * LOW + 1)


def _turn_mail(seat: Seat, now: float) -> PendingMail:
    return PendingMail(
        player_id=seat.player_id or 0,
        topic=MailTopic.TURN,
        kind="turn",
        facts={"game": seat.match.game, "seconds": int(seat.remaining(now))},
        url=seat.match.get_absolute_url(),
        since=timezone.now() - timedelta(seconds=now - (seat.running_since or now)),
    )


@receiver(mailer.gathering)
def drop_outdated_mail(player: int, **_: Any) -> None:
    """A match may have moved on while its item waited for a batch. Each gets its newest alone."""
    ticking = Seat.objects.filter(player=player, match__status=Status.PLAYING)
    waiting = ticking.exclude(running_since=None).values_list("match", flat=True)
    pending = PendingMail.objects.filter(player=player, topic__in=(MailTopic.TURN, MailTopic.CLOCK))
    if newest := dict(pending.order_by("pk").values_list("url", "pk")):
        kept = {newest.get(reverse("match", args=[match])) for match in waiting} - {None}
        pending.exclude(pk__in=kept).delete()
