"""Calling a Discord webhook: its addresses, its limits, and what its responses mean."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.lib import http_client, retries
from accounts.lib.errors import invalid
from accounts.lib.http_client import Response
from accounts.lib.parsing import encode_json
from games.models.webhooks import Delivery, Hook
from games.webhooks.discord_text import WRITERS, Post, address, plain

LONGEST = 4096
"""Of an embed's description. We count bytes, which are never fewer than Discord's characters."""

GONE = (401, 404, 410)
"""The webhook was deleted, or its token is wrong. Discord bans those who keep calling one."""

REFUSED = 400
"""The same message would be refused again."""

_COLOUR = 0xAD3D1A
_OWN_HOST = re.compile(r"(.+\.)?(discord\.com|discordapp\.com|discord\.gg)\.?")
_WEBHOOK = re.compile(r"/api(/v[0-9]+)?/webhooks/[0-9]+/[\w-]+/?")


@dataclass
class Message:
    """One embed. It holds the rest of the deliveries in `whole`, and some of that in `part`."""

    post: Post
    lines: list[str]
    whole: list[Delivery] = field(default_factory=list)
    part: Delivery | None = None

    def add(self, lines: list[str]) -> int:
        """As many as fit, and how many those were. One alone is always short enough."""
        room = LONGEST - len("\n".join(self.lines).encode())
        for added, line in enumerate(lines):
            if (room := room - len(line.encode()) - 1) < 0 and len(self.lines) > 1:
                return added
            self.lines.append(line)
        return len(lines)

    def body(self) -> bytes:
        embed = {"title": self.post.title, "description": "\n".join(self.lines), "color": _COLOUR}
        if url := address(self.post.path):
            embed["url"] = url
        return encode_json({"embeds": [embed], "allowed_mentions": {"parse": []}})


def require_fitting(url: str, for_discord: bool) -> None:
    """Catches the wrong link being pasted. Other hosts may take Discord's format too."""
    parts = urlsplit(url)
    if not _OWN_HOST.fullmatch(parts.hostname or ""):
        return
    if for_discord and not _WEBHOOK.fullmatch(parts.path):
        words = _("That is not a webhook’s address. In Discord, press Copy Webhook URL.")
        raise invalid(words)
    if not for_discord:
        raise invalid(_("That address is Discord’s. Choose the format Discord."))


def compose(waiting: Sequence[Delivery]) -> Message:
    """The next message. Results that have queued up share one, so a large round keeps pace."""
    first = _written(waiting[0])
    message = Message(first, [f"**{plain(first.heading)}**"])
    for delivery in waiting:
        post = first if delivery is waiting[0] else _written(delivery)
        if post[:3] != first[:3]:
            break
        left = post.lines[delivery.lines_sent :]
        if (added := message.add(left)) < len(left):
            delivery.lines_sent += added
            message.part = delivery
            break
        message.whole.append(delivery)
    return message


def send(hook: Hook, message: Message) -> Response:
    parts = urlsplit(hook.url)
    # Without `wait`, Discord reports success for a message that it then fails to save.
    query = urlencode(dict(parse_qsl(parts.query)) | {"wait": "true"})
    agent = f"DiscordBot ({settings.SITE_URL or 'http://localhost'}, 1)"
    headers = {"Content-Type": "application/json", "User-Agent": agent}
    response = http_client.post(parts._replace(query=query).geturl(), headers, message.body())
    if response.good:
        return response._replace(text="")  # It repeats the message.
    asked = {}
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        asked["retry-after"] = str(json.loads(response.text)["retry_after"])
    token = parts.path.rstrip("/").rpartition("/")[2]
    text = response.text.replace(token, "…") if token else response.text
    return Response(response.status, text, asked | dict(response.headers))


def pause_after(response: Response) -> timedelta | None:
    """After a success that used up the allowance, how long until there is more."""
    if response.headers.get("x-ratelimit-remaining") != "0":
        return None
    return retries.span(response.headers.get("x-ratelimit-reset-after", ""))


def _written(delivery: Delivery) -> Post:
    return WRITERS[delivery.topic](json.loads(delivery.body)["data"])
