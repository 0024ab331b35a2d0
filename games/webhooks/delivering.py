"""Sending what is due, trying again later, and giving up. Every deadline is in the database."""

import time
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.lib import http_client, retries
from accounts.lib.http_client import Response
from accounts.notifications import inbox
from games.models.webhooks import Delivery, Hook
from games.play.store.transaction import writing

SWITCH_OFF_AFTER = timedelta(days=1)
"""How long a hook may do nothing but fail."""

REST = timedelta(seconds=5)
"""After a failure, so that a backlog does not hammer a receiver that is down."""

RUN_SECONDS = 2.0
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
    while time.monotonic() < stop and (delivery := due().filter(hook=hook).order_by("id").first()):
        _record(delivery, _send(hook, delivery))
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


def _send(hook: Hook, delivery: Delivery) -> Response:
    body, now = delivery.body.encode(), int(timezone.now().timestamp())
    headers = hook.signed_headers(delivery.message_id, now, body)
    headers |= {"Content-Type": "application/json", "User-Agent": "Plaza-Webhooks"}
    return http_client.post(hook.url, headers, body)


def _record(delivery: Delivery, response: Response) -> None:
    now, tried = timezone.now(), delivery.attempts
    with writing():
        if not (hook := Hook.objects.select_for_update().filter(pk=delivery.hook_id).first()):
            return  # It was removed during the call.
        status = Delivery.Status.DELIVERED if response.good else Delivery.Status.FAILED
        due_at = None
        if not response.good:
            hook.resting_until = now + REST
            if hook.active and (wait := retries.next_wait(response, tried)):
                status, due_at = Delivery.Status.PENDING, now + wait
                hook.resting_until = due_at if retries.slows_us(response) else now + REST
        hook.deliveries.filter(pk=delivery.pk).update(
            status=status,
            due_at=due_at,
            attempts=tried + 1,
            tried_at=now,
            http_status=response.status,
            answer=response.text,
        )
        hook.failing_since = since = None if response.good else hook.failing_since or now
        hook.save(update_fields=["failing_since", "resting_until"])
        if hook.active and since and (response.status == 410 or now - since >= SWITCH_OFF_AFTER):
            switch_off(hook)
            inbox.notify([hook.owner_id], "webhook", hook.get_absolute_url(), host=hook.host)
