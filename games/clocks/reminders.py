"""Reminding people of turn-based matches that wait for them.

`timers` sets a seat's `remind_at` to the start of its turn. It moves on as the turn is pushed, as
it is mailed, and as the clock runs low. On holiday it is empty until its stage runs low.
"""

import math
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from accounts.lib.lookups import among
from accounts.models import Notice, NoticeTopic, PendingMail, PendingPush, PushSubscription
from accounts.notifications import inbox, mail_queue, mailer, push_queue, push_sender
from games.clocks import deadlines
from games.clocks.deadlines import Occasion
from games.clocks.pace import DAY
from games.models import Seat, Status, Uptime
from games.play.store.transaction import writing

LOW = 1 / 6
"""The share of its bank at which a turn-based clock is low."""

MAIL_AFTER = 5 * 60
"""Seconds of a turn. Under a rated match's default clock, a day more."""

_BATCH = 200
_AWAITED = Q(running_since__isnull=False) | Q(remind_at__isnull=False)


def push_turns() -> None:
    """Other players' seats are not written, which would cost their next move its quick path."""
    now = Uptime.site_time()
    subscribed = Exists(PushSubscription.objects.filter(player=OuterRef("player")))
    begun = Seat.objects.filter(subscribed, remind_at__lte=now, remind_at=F("running_since"))
    _in_batches(begun, _push, now)


def sweep() -> None:
    now = Uptime.site_time()
    due = Seat.objects.filter(remind_at__lte=now, running_since__lte=now - MAIL_AFTER)
    _in_batches(due, _remind, now)
    _in_batches(_away_near_deadline(now), _remind_of_deadline, now)


def _in_batches(
    due: QuerySet[Seat], work: Callable[[list[Seat], float], None], now: float, most: int = 2000
) -> None:
    for _batch in range(most // _BATCH):
        if not due.exists():
            return
        with writing():
            # A seat that a move is changing is left for the next sweep, if it is due then.
            held = due.select_for_update(of=["self"], skip_locked=True, no_key=True)
            work(list(held.select_related("match").defer("match__state")[:_BATCH]), now)


def _push(seats: list[Seat], now: float) -> None:
    occasions = _occasions(seats)
    push_queue.add_notices(
        [
            Notice(
                player_id=seat.player_id or 0,
                kind="turn",
                facts=_facts(seat, occasions, now),
                url=seat.match.get_absolute_url(),
                created_at=_began(seat, now),
            )
            for seat in seats
        ]
    )
    Seat.objects.filter(pk__in=[seat.pk for seat in seats]).update(remind_at=F("remind_at") + 1)


def _remind(seats: list[Seat], now: float) -> None:
    """First of the turn, and again when the clock, or what is left of the stage, is low."""
    occasions, turns = _occasions(seats), []
    for seat in seats:
        if _low_at(seat, occasions.get(seat.match_id), now) <= now:
            _warn(seat, occasions, now)
            seat.remind_at = None
        elif (mail_at := (seat.running_since or now) + _grace(seat)) > now:
            seat.remind_at = mail_at
        else:
            turns.append(seat)
            seat.remind_at = _low_at(seat, occasions.get(seat.match_id), now) + 1
    mail_queue.add([_turn_mail(seat, occasions, now) for seat in turns])
    Seat.objects.bulk_update(seats, ["remind_at"])


def _away_near_deadline(now: float) -> QuerySet[Seat]:
    """A holiday stops the clock, and moves no deadline."""
    away = Seat.objects.filter(away_until__isnull=False, remind_at=None, stand_in=False)
    away = away.filter(match__status=Status.PLAYING).exclude(match__league="", match__event="")
    seats = list(away.select_related("match").defer("match__state").order_by())
    occasions = _occasions(seats)
    near = [seat for seat in seats if _stage_low_at(seat, occasions.get(seat.match_id), now) <= now]
    return away.filter(pk__in=among([s.pk for s in near if s.number in s.match.awaiting]))


def _remind_of_deadline(seats: list[Seat], now: float) -> None:
    occasions = _occasions(seats)
    for seat in seats:
        _warn(seat, occasions, now)
    Seat.objects.filter(pk__in=[seat.pk for seat in seats]).update(remind_at=now)


def _warn(seat: Seat, occasions: dict[str, Occasion], now: float) -> None:
    url = seat.match.get_absolute_url()
    inbox.notify([seat.player_id or 0], "clock", url, **_facts(seat, occasions, now))


def _low_at(seat: Seat, occasion: Occasion | None, now: float) -> float:
    """In site time."""
    clock_low_at = now + seat.remaining(now) - (seat.match.bank or 0) * LOW
    return min(clock_low_at, _stage_low_at(seat, occasion, now))


def _stage_low_at(seat: Seat, occasion: Occasion | None, now: float) -> float:
    """A stage that is shorter than the bank stands in for it."""
    if not (occasion and occasion.deadline):
        return math.inf
    length = min(seat.match.bank or 0, (occasion.deadline - occasion.started_at).total_seconds())
    return now + deadlines.seconds_until(occasion.deadline) - length * LOW


def _occasions(seats: Iterable[Seat]) -> dict[str, Occasion]:
    return deadlines.occasions(seat.match for seat in seats)


def _turn_mail(seat: Seat, occasions: dict[str, Occasion], now: float) -> PendingMail:
    return PendingMail(
        player_id=seat.player_id or 0,
        topic=NoticeTopic.TURN,
        kind="turn",
        facts=_facts(seat, occasions, now),
        url=seat.match.get_absolute_url(),
        since=_began(seat, now) + timedelta(seconds=_grace(seat)),
    )


def _facts(seat: Seat, occasions: dict[str, Occasion], now: float) -> dict[str, Any]:
    occasion = occasions.get(seat.match_id)
    due_at = deadlines.due_at(seat, occasion, now) or timezone.now()
    facts = {"game": seat.match.game, "seconds": int(deadlines.seconds_until(due_at))}
    return {**facts, "competition": occasion.competition} if occasion else facts


def _began(seat: Seat, now: float) -> datetime:
    return timezone.now() - timedelta(seconds=now - (seat.running_since or now))


def _grace(seat: Seat) -> int:
    """Those who chose no clock did not ask to be hurried by mail."""
    return 0 if seat.match.over_days else DAY


@receiver(mailer.gathering)
def drop_outdated_mail(player: int, **_: Any) -> None:
    """A match may have moved on while its item waited for a batch. Each gets its newest alone."""
    ticking = Seat.objects.filter(player=player, match__status=Status.PLAYING)
    waiting = ticking.filter(_AWAITED).values_list("match", flat=True)
    pending = PendingMail.objects.filter(
        player=player, topic__in=(NoticeTopic.TURN, NoticeTopic.CLOCK)
    )
    if newest := dict(pending.order_by("pk").values_list("url", "pk")):
        kept = {newest.get(reverse("match", args=[match])) for match in waiting} - {None}
        pending.exclude(pk__in=kept).delete()


@receiver(push_sender.sending)
def update_pushes(pushes: list[PendingPush], **_: Any) -> list[PendingPush]:
    """After quiet hours or a failure, a turn may be over or have less time left."""
    if not (turns := [p for p in pushes if p.topic in (NoticeTopic.TURN, NoticeTopic.CLOCK)]):
        return []
    ticking = Seat.objects.filter(player__in={push.player for push in turns})
    ticking = ticking.filter(_AWAITED, match__status=Status.PLAYING)
    seats = ticking.select_related("match").defer("match__state")
    waiting = {(seat.player_id, seat.match.get_absolute_url()): seat for seat in seats}
    occasions, now, over = _occasions(waiting.values()), Uptime.site_time(), []
    for push in turns:
        if seat := waiting.get((push.player.pk, push.url)):
            push.facts = _facts(seat, occasions, now)
        else:
            over.append(push)
    return over
