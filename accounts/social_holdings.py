"""What friends, blocks and notifications store about a player. None of it outlives them."""

from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import Avoidance, Friendship, Notice, OwedMail, Preferences, Presence
from accounts.notifications import wording
from accounts.privacy.registry import PersonalData, Rows


@receiver(signals.personal_data_wanted)
def holdings(**_: Any) -> list[PersonalData]:
    tie = ("accepted", "created_at")
    choices = ("hide_online", "sound", "unwanted_mail", "mailed_at")
    return [
        PersonalData(Friendship, "asker", "friends_i_asked", ("asked__username", *tie)),
        PersonalData(Friendship, "asked", "friends_who_asked", ("asker__username", *tie)),
        PersonalData(Avoidance, "player", "avoided", ("other__username", "blocked", "created_at")),
        PersonalData(Avoidance, "other", withheld="A mute or a block is its maker's secret."),
        PersonalData(Notice, "sender", withheld="These are in other players' inboxes."),
        PersonalData(Presence, "player", "presence", ("seen_at", "language")),
        PersonalData(Preferences, "player", "preferences", choices),
        PersonalData(OwedMail, "player", "mail_to_come", _mail),
    ]


def _mail(rows: Rows) -> list[object]:
    items = list(rows.select_related("player"))
    return [
        {"topic": item.topic, "text": text, "since": item.since}
        for item, text in zip(items, wording.worded(items), strict=True)
    ]
