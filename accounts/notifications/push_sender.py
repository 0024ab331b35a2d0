"""Sending the pushes that are due.

One worker reads and writes the database, and each call waits for its service on a thread of its
own. No service gets more than a share of those, so a slow one holds up only itself.
"""

import hmac
import logging
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from datetime import datetime
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePrivateKey
from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import Signal
from django.utils import timezone, translation
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from accounts import languages, time_zones
from accounts.branding import brand
from accounts.lib import http_client, retries
from accounts.lib.http_client import Response
from accounts.lib.parsing import encode_json
from accounts.models import NoticeTopic, PendingPush, PushSubscription
from accounts.notifications import push_keys, wording

logger = logging.getLogger(__name__)

AT_ONCE = 256
AT_ONCE_TO_A_SERVICE = 32
LOOK_EVERY = 0.2
"""Seconds between looks for more to send, while calls are under way."""

LONGEST_BODY = 300

TITLES = {
    NoticeTopic.TURN: _("Your turn"),
    NoticeTopic.CLOCK: _("Time is short"),
    NoticeTopic.INVITATION: _("Invitation"),
    NoticeTopic.ROUND: _("Time to play"),
    NoticeTopic.ANNOUNCEMENT: _("Announcement"),
}

sending = Signal()
"""With the `pushes` that are about to go. A receiver returns those that are no longer true."""


def due() -> QuerySet[PendingPush]:
    now = timezone.now()
    return PendingPush.objects.filter(due_at__lte=now, subscription__busy_until__lte=now)


def send_due() -> None:
    """Returns once nothing is due, and no call is under way."""
    calls: dict[Future[Response], PendingPush] = {}
    with ThreadPoolExecutor(AT_ONCE, "push") as threads:
        while (chosen := _choose(Counter(p.subscription.service for p in calls.values()))) or calls:
            if pushes := _claim(chosen) if chosen else []:
                key = push_keys.private_key()
                calls |= {threads.submit(_send, key, *each): each[0] for each in _worded(pushes)}
            if done := wait(calls, LOOK_EVERY).done:
                _record([(calls.pop(call), call.result()) for call in done])


def _choose(under_way: Counter[str]) -> list[int]:
    """The oldest push of each browser whose service has room."""
    full = [service for service, calls in under_way.items() if calls >= AT_ONCE_TO_A_SERVICE]
    oldest = due().exclude(subscription__service__in=full).order_by("pk")[: 4 * AT_ONCE]
    room, chosen = AT_ONCE - under_way.total(), dict[int, int]()
    for pk, browser, service in oldest.values_list("pk", "subscription", "subscription__service"):
        if browser not in chosen and under_way[service] < AT_ONCE_TO_A_SERVICE:
            chosen[browser] = pk
            under_way[service] += 1
    return list(chosen.values())[:room]


@transaction.atomic
def _claim(chosen: list[int]) -> list[PendingPush]:
    """Those that go now. The rest are dropped, or wait for the end of quiet hours."""
    now, held = timezone.now(), due().filter(pk__in=chosen).order_by("subscription")
    held = held.select_related(
        "notice", "subscription__player__preferences", "subscription__player__presence"
    )
    pushes = list(held.select_for_update(of=["subscription"]))
    responses: list[tuple[Any, Any]] = sending.send(PendingPush, pushes=pushes)
    untrue = {push for _receiver, some in responses for push in some}
    going, dropped, quiet = [], [], []
    for push in pushes:
        choices = getattr(push.player, "preferences", None)
        if (
            push in untrue
            or _is_stale(push, now)
            or (choices and push.topic in choices.unwanted_push)
        ):
            dropped.append(push.pk)
        elif choices and (end := choices.quiet_ends(now.astimezone(time_zones.of(push.player)))):
            push.due_at = end
            quiet.append(push)
        else:
            going.append(push)
    PendingPush.objects.filter(pk__in=dropped).delete()
    PendingPush.objects.bulk_update(quiet, ["due_at"])
    browsers = PushSubscription.objects.filter(pk__in=[push.subscription_id for push in going])
    browsers.update(busy_until=now + retries.CLAIM_TIMEOUT)
    return going


def _is_stale(push: PendingPush, now: datetime) -> bool:
    presence = getattr(push.player, "presence", None)
    seen = (presence and presence.seen_at >= push.since) or (push.notice and push.notice.read)
    return bool(seen) or push.expires_at <= now or not push.player.is_active


def _worded(pushes: list[PendingPush]) -> Iterator[tuple[PendingPush, bytes]]:
    for language in {languages.of(push.player) for push in pushes}:
        alike = [push for push in pushes if languages.of(push.player) == language]
        with translation.override(language):
            for push, text in zip(alike, wording.worded(alike), strict=True):
                title = TITLES.get(NoticeTopic(push.topic), brand.current().name)
                body = Truncator(text[: 2 * LONGEST_BODY]).chars(LONGEST_BODY)
                message = {"title": title, "body": body, "url": push.url, "tag": push.tag}
                yield push, encode_json(message)


def _send(key: EllipticCurvePrivateKey, push: PendingPush, message: bytes) -> Response:
    browser, ttl = push.subscription, (push.expires_at - timezone.now()).total_seconds()
    headers, body = push_keys.seal(key, browser, message, max(1, round(ttl)))
    headers |= {
        "Content-Type": "application/octet-stream",
        "Urgency": "normal" if push.tag.startswith("notice") else "high",
        # The service keeps only the latest of a topic. This one tells it nothing of the match.
        "Topic": hmac.digest(browser.auth.encode(), push.tag.encode(), "sha256").hex()[:32],
    }
    return http_client.post(browser.endpoint, headers, body)


@transaction.atomic
def _record(results: list[tuple[PendingPush, Response]]) -> None:
    now, over, gone = timezone.now(), [], []
    browsers = PushSubscription.objects.filter(pk__in=[p.subscription_id for p, _ in results])
    browsers.update(busy_until=now)
    for push, response in results:
        if response.status in (404, 410):
            gone.append(push.subscription_id)
        elif response.good or not (pause := retries.next_wait(response, push.attempts)):
            over.append(push.pk)
        else:
            service = push.subscription.service
            logger.info("%s did not take a push: %s", service, response.status or response.text)
            again = PendingPush.objects.filter(pk=push.pk)
            again.update(due_at=now + pause, attempts=F("attempts") + 1)
            if retries.slows_us(response):
                browsers.filter(pk=push.subscription_id).update(busy_until=now + pause)
    PendingPush.objects.filter(pk__in=over).delete()
    browsers.filter(pk__in=gone).delete()
