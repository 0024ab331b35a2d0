"""Queueing a notice for each of its player's browsers, in the transaction that makes it true."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.urls import reverse
from django.utils import timezone

from accounts.models import Notice, NoticeTopic, PendingPush, PushSubscription
from accounts.models.social import ONLINE_FOR

KEPT_FOR = timedelta(days=3)
"""By us, and then by the push service for a phone that is off."""

URGENT_KEPT_FOR = timedelta(hours=1)

NEXT_REPORT = timedelta(seconds=70)
"""A page that is in use reports its reader again within this time of the last."""

CHANCE_TO_SEE = timedelta(seconds=5)


def add_notices(notices: Sequence[Notice]) -> None:
    """They need not be in the inbox, as a turn is not."""
    if not (notices := [notice for notice in notices if notice.topic]):
        return
    browsers = defaultdict(list)
    subscribed = PushSubscription.objects.filter(player__in={each.player_id for each in notices})
    for player, pk, seen_at in subscribed.values_list("player", "pk", "player__presence__seen_at"):
        browsers[player].append((pk, seen_at))
    pushes = [_push(each, *browser) for each in notices for browser in browsers[each.player_id]]
    if replacing := {(push.subscription_id, push.tag) for push in pushes}:
        waiting = PendingPush.objects.filter(subscription__in={pk for pk, _tag in replacing})
        earlier = waiting.values_list("pk", "subscription", "tag")
        waiting.filter(pk__in=[row[0] for row in earlier if row[1:] in replacing]).delete()
        PendingPush.objects.bulk_create(pushes)


def _push(notice: Notice, subscription: int, seen_at: datetime | None) -> PendingPush:
    due_at = now = timezone.now()
    if seen_at and seen_at > now - ONLINE_FOR:
        due_at = max(now + CHANCE_TO_SEE, seen_at + NEXT_REPORT)
    # Only the latest news of one match, or of one competition's rounds, is worth showing.
    running = notice.topic in (NoticeTopic.TURN, NoticeTopic.CLOCK, NoticeTopic.ROUND)
    return PendingPush(
        subscription_id=subscription,
        topic=notice.topic,
        kind=notice.kind,
        facts=notice.facts,
        # A question is answered in the inbox, and its own address may hold an invitation.
        url=reverse("inbox") if notice.accept_url else notice.url,
        notice_id=notice.pk,
        tag=notice.url if running else f"notice-{notice.pk}",
        since=notice.created_at,
        due_at=due_at,
        expires_at=now + (URGENT_KEPT_FOR if notice.kind == "soon" else KEPT_FOR),
    )
