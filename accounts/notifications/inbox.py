"""Putting notices in players' inboxes."""

from collections.abc import Iterable

from accounts.models import Notice
from accounts.notifications import mail_queue, push_queue, wording


def notify(
    players: Iterable[int],
    kind: str,
    url: str,
    accept: str = "",
    decline: str = "",
    sender: int | None = None,
    **facts: str | int,
) -> None:
    """With `accept` and `decline`, the notice is a question that one click answers."""
    if kind not in wording.SENTENCES:
        raise LookupError(f"No app has words for a notice of the kind {kind!r}.")
    fields = {
        "kind": kind,
        "facts": facts,
        "url": url,
        "accept_url": accept,
        "decline_url": decline,
    }
    notices = (Notice(player_id=player, sender_id=sender, **fields) for player in players)
    stored = Notice.objects.bulk_create(notices)
    mail_queue.add_notices(stored)
    push_queue.add_notices(stored)


def settle(player: int, accept: str) -> None:
    """The question has been answered, in the inbox or elsewhere."""
    asked = Notice.objects.filter(player_id=player, accept_url=accept)
    asked.update(accept_url="", decline_url="", read=True)
