"""Sending what is due, trying again later, and giving up. Every deadline is in the database."""

import time
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.lib import http_client, retries
from accounts.lib.http_client import Response
from accounts.notifications import inbox
from games.models.webhooks import Delivery, Hook
from games.play.store.transaction import writing
from games.webhooks import discord

SWITCH_OFF_AFTER = timedelta(days=1)
"""How long a hook may do nothing but fail."""

REST = timedelta(seconds=5)
"""After a failure, so that a backlog does not hammer a receiver that is down."""

RUN_SECONDS = 2.0
MOST_AT_ONCE = 100
"""Deliveries in one message to Discord."""

KEPT_FOR = timedelta(days=7)
MOST_KEPT = 200


def due() -> QuerySet[Delivery]:
    now = timezone.now()
    ready = Delivery.objects.filter(due_at__lte=now, hook__active=True, hook__owner__is_active=True)
    return ready.exclude(hook__resting_until__gt=now)


def due_hooks(most: int = 200) -> list[int]:
    free = due().exclude(hook__busy_until__gt=timezone.now()).order_by("due_at")
    return list(dict.fromkeys(free.values_list("hook", flat=True)[: 10 * most]))[:most]


def deliver(hook_id: int) -> None:
    """The oldest first, until the hook must rest or it is time to let others have the worker."""
    if not (hook := _claim(hook_id)):
        return
    stop = time.monotonic() + RUN_SECONDS
    send, most = (_post, MOST_AT_ONCE) if hook.for_discord else (_send, 1)
    while time.monotonic() < stop and (oldest := due().filter(hook=hook).order_by("id")[:most]):
        send(hook, list(oldest))
    with writing():
        Hook.objects.filter(pk=hook_id).update(busy_until=None)


def switch_off(hook: Hook) -> None:
    hook.active = False
    hook.save(update_fields=["active"])
    hook.deliveries.exclude(due_at=None).update(due_at=None, status=Delivery.Status.FAILED)


def prune() -> None:
    with writing():
        Delivery.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
    settled = Delivery.objects.filter(due_at=None)
    for hook_id in list(settled.values_list("hook", flat=True).distinct()):
        log = settled.filter(hook=hook_id)
        if newest_gone := log.order_by("-id")[MOST_KEPT:].first():
            with writing():
                log.filter(id__lte=newest_gone.pk).delete()


def _claim(hook_id: int) -> Hook | None:
    """One owner has one worker at a time, so that their slow receivers hold up only themselves."""
    if not (delivery := due().filter(hook=hook_id).select_related("hook").first()):
        return None
    now, hook = timezone.now(), delivery.hook
    with writing():
        owned = Hook.objects.select_for_update().filter(owner=hook.owner_id).order_by("id")
        if any(each.busy_until and each.busy_until > now for each in owned):
            return None
        claimed = owned.filter(pk=hook_id).update(busy_until=now + retries.CLAIM_TIMEOUT)
        return hook if claimed else None


def _send(hook: Hook, oldest: list[Delivery]) -> None:
    (delivery,) = oldest
    body, now = delivery.body.encode(), int(timezone.now().timestamp())
    headers = hook.signed_headers(delivery.message_id, now, body)
    headers |= {"Content-Type": "application/json", "User-Agent": "Plaza-Webhooks"}
    response = http_client.post(hook.url, headers, body)
    if response.good:
        _record_success(hook, oldest, response)
    else:
        _record_failure(delivery, response)


def _post(hook: Hook, oldest: list[Delivery]) -> None:
    message = discord.compose(oldest)
    response = discord.send(hook, message)
    if not response.good:
        _record_failure(oldest[0], response)
        return
    with writing():
        _record_success(hook, message.whole, response)
        if part := message.part:
            hook.deliveries.filter(pk=part.pk).update(lines_sent=part.lines_sent, attempts=0)
        if pause := discord.pause_after(response):
            Hook.objects.filter(pk=hook.pk).update(resting_until=timezone.now() + pause)


def _record_success(hook: Hook, sent: Sequence[Delivery], response: Response) -> None:
    with writing():
        Hook.objects.filter(pk=hook.pk).update(failing_since=None)
        _log(sent, response, Delivery.Status.DELIVERED)


def _record_failure(delivery: Delivery, response: Response) -> None:
    now = timezone.now()
    with writing():
        if not (hook := Hook.objects.select_for_update().filter(pk=delivery.hook_id).first()):
            return  # It was removed during the call.
        hook.failing_since = since = hook.failing_since or now
        hook.resting_until = now + REST
        final = not hook.active or (hook.for_discord and response.status == discord.REFUSED)
        if final or not (wait := retries.next_wait(response, delivery.attempts)):
            _log([delivery], response, Delivery.Status.FAILED)
        else:
            _log([delivery], response, Delivery.Status.PENDING, now + wait)
            # A channel is read in order, so nothing overtakes there.
            if hook.for_discord or retries.slows_us(response):
                hook.resting_until = now + wait
        hook.save(update_fields=["failing_since", "resting_until"])
        gone = response.status in (discord.GONE if hook.for_discord else [410])
        if hook.active and (gone or now - since >= SWITCH_OFF_AFTER):
            switch_off(hook)
            inbox.notify([hook.owner_id], "webhook", hook.get_absolute_url(), host=hook.host)


def _log(
    tried: Sequence[Delivery], response: Response, status: str, due_at: datetime | None = None
) -> None:
    Delivery.objects.filter(pk__in=[delivery.pk for delivery in tried]).update(
        status=status,
        due_at=due_at,
        attempts=F("attempts") + 1,
        tried_at=timezone.now(),
        http_status=response.status,
        answer=response.text,
    )
