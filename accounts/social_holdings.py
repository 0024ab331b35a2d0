"""What friends, blocks and notifications store about a player. None of it outlives them."""

from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import Avoidance, Friendship, Notice, OwedMail, Preferences, Presence
from accounts.notifications import wording
from accounts.privacy.registry import Holding, Rows


@receiver(signals.holdings_wanted)
def holdings(**_: Any) -> list[Holding]:
    tie = ("accepted", "created_at")
    choices = ("hide_online", "sound", "unwanted_mail", "mailed_at")
    return [
        Holding(Friendship, "asker", "friends_i_asked", ("asked__username", *tie)),
        Holding(Friendship, "asked", "friends_who_asked", ("asker__username", *tie)),
        Holding(Avoidance, "player", "avoided", ("other__username", "blocked", "created_at")),
        Holding(Avoidance, "other", withheld="A mute or a block is its maker's secret."),
        Holding(Notice, "sender", withheld="These are in other players' inboxes."),
        Holding(Presence, "player", "presence", ("seen_at", "language")),
        Holding(Preferences, "player", "preferences", choices),
        Holding(OwedMail, "player", "mail_to_come", _mail),
    ]


def _mail(rows: Rows) -> list[object]:
    items = list(rows.select_related("player"))
    return [
        {"topic": item.topic, "text": text, "since": item.since}
        for item, text in zip(items, wording.worded(items), strict=True)
    ]
