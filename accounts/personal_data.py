"""What this app, Django and allauth hold about a player."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.contrib.admin.models import LogEntry
from django.dispatch import receiver

from accounts import signals
from accounts.models import (
    Avoidance,
    Friendship,
    Notice,
    PendingMail,
    Player,
    Preferences,
    Presence,
    PushSubscription,
    SignUpInvitation,
    Token,
)
from accounts.notifications import wording
from accounts.privacy import mentions
from accounts.privacy.registry import PersonalData, Rows


@receiver(signals.personal_data_wanted)
def personal_data(**_: Any) -> list[PersonalData]:
    unused = "The site grants no groups or permissions."
    tie = ("accepted", "created_at")
    choices = ["hide_online", "sound", "unwanted_mail", "mailed_at", "unwanted_push"]
    choices += ["quiet_from", "quiet_until"]
    return [
        PersonalData(Friendship, "asker", "friends_i_asked", ("asked__username", *tie)),
        PersonalData(Friendship, "asked", "friends_who_asked", ("asker__username", *tie)),
        PersonalData(Avoidance, "player", "avoided", ("other__username", "blocked", "created_at")),
        PersonalData(Avoidance, "other", withheld="A mute or a block is its maker's secret."),
        PersonalData(Notice, "sender", withheld="These are in other players' inboxes."),
        PersonalData(Presence, "player", "presence", ("seen_at", "language")),
        PersonalData(Preferences, "player", "preferences", choices),
        PersonalData(PendingMail, "player", "mail_to_come", _mail),
        PersonalData(PushSubscription, "player", "browsers", ("service", "created_at")),
        PersonalData(EmailAddress, "user", "mail_addresses", ["email", "verified"]),
        PersonalData(
            Authenticator, "user", "second_factors", ["type", "created_at", "last_used_at"]
        ),
        PersonalData(
            SocialAccount, "user", "connections", ["provider", "uid", "date_joined", "last_login"]
        ),
        PersonalData(Token, "player", "tokens", ["name", "scopes", "created_at"]),
        PersonalData(
            SignUpInvitation, "made_by", "sign_up_links", ["note", "places", "used", "expires_at"]
        ),
        PersonalData(Notice, "player", "notices", _notices),
        PersonalData(Player.groups.through, "player", withheld=unused),
        PersonalData(Player.user_permissions.through, "player", withheld=unused),
        PersonalData(
            LogEntry, "user", withheld="It is about others.", kept="Staff are accountable for it."
        ),
    ]


def _notices(rows: Rows) -> list[object]:
    notices = list(rows.select_related("player"))
    return [
        {"kind": notice.kind, "text": text, "created_at": notice.created_at, "read": notice.read}
        for notice, text in zip(notices, wording.worded(notices), strict=True)
    ]


def _mail(rows: Rows) -> list[object]:
    items = list(rows.select_related("player"))
    return [
        {"topic": item.topic, "text": text, "since": item.since}
        for item, text in zip(items, wording.worded(items), strict=True)
    ]


@receiver(signals.forgetting)
def forget(player: Player, **_: Any) -> None:
    mentions.erase(
        player, LogEntry.objects.filter(action_time__gte=player.date_joined), "object_repr"
    )
    # Older ones too, since a link is made before the account that it is for.
    mentions.erase(player, SignUpInvitation.objects.all(), "note")


@receiver(signals.access_revoked)
def disconnect_providers(player: Player, **_: Any) -> None:
    SocialAccount.objects.filter(user=player).delete()
