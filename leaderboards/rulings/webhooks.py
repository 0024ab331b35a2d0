"""Telling webhooks of a ruling, as far as their owners may read it."""

from typing import Any

from django.conf import settings
from django.db.models import Q
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import translation

from games.models.webhooks import Format, Hook, Topic
from games.webhooks import outbox
from games.webhooks.payloads import Ruled
from leaderboards.competitions import webhooks
from leaderboards.rulings.models import Action, Ruling
from leaderboards.rulings.wording import sentence


@receiver(post_save, sender=Ruling)
def notify(instance: Ruling, created: bool, raw: bool, **_: Any) -> None:
    """Of a private or sealed match, only its seats are told."""
    if raw or not created:
        return
    ruling, match, told = instance, instance.match, Q(pk=None)
    action = (ruling.undoes or ruling).action
    if match:
        told |= Q(owner__in=match.seats.values("player"), league="", event="")
    secret = match and (match.private or (match.sealed and action != Action.SUBSTITUTE))
    if ruling.competition and not secret:
        told |= webhooks.followers(ruling.competition)
    hooks = Hook.objects.filter(told)
    if action == Action.ADD_TIME:  # Extra time for everyone would flood a channel.
        hooks = hooks.exclude(format=Format.DISCORD)
    outbox.notify(hooks, Topic.RULING, lambda: _ruled(ruling))


def forget_names() -> None:
    """After an account is deleted, words the stored messages as they would be worded now."""
    for data in webhooks.rewritten(Topic.RULING):
        data |= _ruled(Ruling.objects.get(pk=data["id"]))


def _ruled(ruling: Ruling) -> Ruled:
    named = webhooks.naming(ruling.competition) if ruling.competition else {}
    with translation.override(settings.LANGUAGE_CODE):
        summary = sentence(ruling)
    return {
        "id": ruling.pk,
        "league": named.get("league"),
        "event": named.get("event"),
        "match": ruling.match_id,
        "action": str(ruling.action),
        "summary": summary,
        "reason": ruling.reason,
        "by": ruling.by.username,
    }
