"""The words and headers of a notification mail."""

from collections.abc import Sequence
from textwrap import shorten

from django.conf import settings
from django.core.mail import EmailMessage, SafeMIMEMultipart, SafeMIMEText
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import ngettext

from accounts.branding import brand
from accounts.models import PendingMail, Player
from accounts.notifications import unsubscribing, wording

LISTED = 20


class _Unfolded(EmailMessage):
    """Python would move a long link to a line of its own, which not every mailbox reads."""

    def message(self) -> SafeMIMEText | SafeMIMEMultipart:
        message: SafeMIMEText | SafeMIMEMultipart = super().message()
        message.policy = message.policy.clone(max_line_length=998)
        return message


def compose(player: Player, address: str, items: Sequence[PendingMail]) -> EmailMessage:
    site = settings.SITE_URL or "http://127.0.0.1:8000"
    unsubscribe = site + reverse("unsubscribe", args=[unsubscribing.key_for(player.pk)])
    listed = items[:LISTED]
    texts = wording.worded(listed)
    context = {
        "player": player,
        "site": site,
        "items": [(text, item.url) for text, item in zip(texts, listed, strict=True)],
        "more": max(0, len(items) - LISTED),
        "unsubscribe": unsubscribe,
    }
    # The same for a batch that is sent again after a crash, so that a mailbox keeps only one.
    identity = salted_hmac("mail", repr([(item.pk, item.since) for item in items])).hexdigest()
    headers = {
        "Message-ID": f"<{identity}@{settings.DEFAULT_FROM_EMAIL.rpartition('@')[2].strip('> ')}>",
        "Auto-Submitted": "auto-generated",
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    body = render_to_string("accounts/social/batch.txt", context)
    subject = _subject(texts[0], len(items) - 1)
    return _Unfolded(subject, body, brand.current().sender, [address], headers=headers)


def _subject(first: str, more: int) -> str:
    first = shorten(first, 120, placeholder="…")
    if not more:
        return first
    words = ngettext("%(first)s (and %(more)d more)", "%(first)s (and %(more)d more)", more)
    return words % {"first": first.rstrip("."), "more": more}
