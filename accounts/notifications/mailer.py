"""Sending a player's pending items as one mail, unless they have seen them or opted out."""

import logging
from datetime import datetime, timedelta

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import Q
from django.dispatch import Signal
from django.utils import timezone, translation

from accounts import languages, time_zones
from accounts.models import PendingMail, Preferences, Presence
from accounts.notifications import mail_message, smtp

logger = logging.getLogger(__name__)

GAP = timedelta(minutes=30)
"""The least time between two mails to one player, unless the second is urgent."""

CLAIM = timedelta(minutes=5)
"""How long a worker has a batch to itself. After a failure, this is also the wait to try again."""

STALE_AFTER = timedelta(days=1)
URGENT_STALE_AFTER = timedelta(minutes=15)

gathering = Signal()
"""With `player`, before a batch is made. Receivers delete the items that are no longer true."""


def due(most: int = 1000) -> list[int]:
    pending = PendingMail.objects.filter(due_at__lte=timezone.now()).order_by("-urgent", "due_at")
    return list(dict.fromkeys(pending.values_list("player", flat=True)[:most]))


def send(player: int) -> None:
    verified = EmailAddress.objects.filter(user=player, verified=True, user__is_active=True)
    address = verified.select_related("user__presence").order_by("-primary", "pk").first()
    if address is None:
        PendingMail.objects.filter(player=player).delete()
    elif items := _claim(player):
        try:
            with translation.override(languages.of(address.user)):
                mail_message.compose(address.user, address.email, items).send()
        except OSError as error:
            final = smtp.is_permanent(error)
            fate = "dropped" if final else "tried again"
            logger.warning("Mail to player %d was not taken, and is %s: %r", player, fate, error)
            if not final:
                return
        with transaction.atomic():
            Preferences.objects.filter(pk=player).update(
                mailed_at=timezone.now(), sending_until=None
            )
            PendingMail.objects.filter(pk__in=[item.pk for item in items]).delete()


@transaction.atomic
def _claim(player: int) -> list[PendingMail]:
    """Once any item is due, the rest go with it."""
    choices = Preferences.objects.select_for_update().get_or_create(player_id=player)[0]
    now, pending = timezone.now(), PendingMail.objects.filter(player=player)
    _drop_stale(choices, now)
    items = list(pending.select_related("player").order_by("-urgent", "since", "pk"))
    ripe = [item for item in items if item.due_at <= now]
    if not ripe or (choices.sending_until and choices.sending_until > now):
        return []
    if end := choices.quiet_ends(now.astimezone(time_zones.of(ripe[0].player))):
        pending.filter(due_at__lt=end).update(due_at=end)
        return []
    next_batch = choices.mailed_at + GAP if choices.mailed_at else now
    if next_batch > now and not any(item.urgent for item in ripe):
        pending.filter(urgent=False, due_at__lt=next_batch).update(due_at=next_batch)
        return []
    choices.sending_until = now + CLAIM
    choices.save(update_fields=["sending_until"])
    pending.filter(pk__in=[item.pk for item in items]).update(due_at=choices.sending_until)
    return items


def _drop_stale(choices: Preferences, now: datetime) -> None:
    pending = PendingMail.objects.filter(player=choices.pk)
    oldest = max(now - STALE_AFTER, _last_seen(choices.pk) or now - STALE_AFTER)
    pending.filter(
        Q(since__lte=oldest)
        | Q(since__lte=now - URGENT_STALE_AFTER, urgent=True)
        | Q(notice__read=True)
        | Q(topic__in=choices.unwanted_mail)
    ).delete()
    gathering.send(PendingMail, player=choices.pk)


def _last_seen(player: int) -> datetime | None:
    return Presence.objects.filter(pk=player).values_list("seen_at", flat=True).first()
