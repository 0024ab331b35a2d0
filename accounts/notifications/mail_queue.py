"""Queueing what a player is to be mailed, in the transaction that makes it true."""

from collections.abc import Sequence
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.utils import timezone

from accounts.models import MailTopic, Notice, PendingMail

CHANCE_TO_SEE = timedelta(minutes=5)
URGENT_CHANCE_TO_SEE = timedelta(minutes=2)
"""Longer than the minute that a page may take to report its reader."""

_TOPICS = {
    "invitation": MailTopic.INVITATION,
    "table_invitation": MailTopic.INVITATION,
    "friend": MailTopic.INVITATION,
    "soon": MailTopic.ROUND,
    "stage": MailTopic.ROUND,
    "clock": MailTopic.CLOCK,
    "sanction_ended": MailTopic.STANDING,
    "sanction_lifted": MailTopic.STANDING,
}
"""The kinds of notice that are also mailed."""


def add(items: Sequence[PendingMail]) -> None:
    """Most players give no address, and nothing is stored for them."""
    if not items:
        return
    verified = EmailAddress.objects.filter(user__in={i.player_id for i in items}, verified=True)
    reachable = set(verified.values_list("user", flat=True))
    for item in items:
        item.due_at = item.since + (URGENT_CHANCE_TO_SEE if item.urgent else CHANCE_TO_SEE)
    PendingMail.objects.bulk_create(item for item in items if item.player_id in reachable)


def add_notices(notices: Sequence[Notice]) -> None:
    add(
        [
            PendingMail(
                player_id=notice.player_id,
                topic=_TOPICS[notice.kind],
                kind=notice.kind,
                facts=notice.facts,
                url=notice.url,
                notice=notice,
                urgent=notice.kind == "soon",
                since=timezone.now(),
            )
            for notice in notices
            if notice.kind in _TOPICS
        ]
    )
