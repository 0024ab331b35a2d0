"""Queueing what a player is to be mailed, in the transaction that makes it true."""

from collections.abc import Sequence
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.utils import timezone

from accounts.models import Notice, NoticeTopic, PendingMail

CHANCE_TO_SEE = timedelta(minutes=5)
URGENT_CHANCE_TO_SEE = timedelta(minutes=2)
"""Longer than the minute that a page may take to report its reader."""


def add(items: Sequence[PendingMail]) -> None:
    """Most players give no address, and nothing is stored for them."""
    if not items:
        return
    verified = EmailAddress.objects.filter(user__in={i.player_id for i in items}, verified=True)
    reachable = set(verified.values_list("user", flat=True))
    for item in items:
        item.due_at = item.since
        if item.topic != NoticeTopic.WEBHOOK:  # Messages are being lost meanwhile.
            item.due_at += URGENT_CHANCE_TO_SEE if item.urgent else CHANCE_TO_SEE
    PendingMail.objects.bulk_create(item for item in items if item.player_id in reachable)


def add_notices(notices: Sequence[Notice]) -> None:
    add(
        [
            PendingMail(
                player_id=notice.player_id,
                topic=notice.topic,
                kind=notice.kind,
                facts=notice.facts,
                url=notice.url,
                notice=notice,
                urgent=notice.kind == "soon",
                since=timezone.now(),
            )
            for notice in notices
            if notice.topic
        ]
    )
