"""A stand-in for Discord on loopback, which holds messages to the limits that it documents."""

import json
import re

from tests.support.receiver import Receiver

TOKEN = "Zk3-s3cr3t_t0k3n"


def length(text):
    return len(text.encode("utf-16-le")) // 2


class Discord(Receiver):
    def __init__(self):
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}/api/webhooks/123456789012345678/{TOKEN}"

    @property
    def embeds(self):
        found = []
        for body, headers in self.heard:
            message = json.loads(body)
            assert headers["User-Agent"].startswith("DiscordBot (")
            assert message.keys() == {"embeds", "allowed_mentions"}
            assert message["allowed_mentions"] == {"parse": []}
            (embed,) = message["embeds"]
            assert 0 < length(embed["title"]) <= 256
            assert 0 < length(embed["description"]) <= 4096
            assert embed.get("url", "http").startswith("http")
            found.append(embed)
        return found

    @property
    def titles(self):
        return [embed["title"] for embed in self.embeds]

    @property
    def lines(self):
        """As they are shown, without each message's heading."""
        return [shown(line) for e in self.embeds for line in e["description"].splitlines()[1:]]


def shown(markdown):
    """Bold, underlining and links become their text, and a backslash keeps any sign after it."""
    pieces = r"\\([^\w\s]|_)|\*\*|__|\[([^\]]*)\]\(http[^)]*\)"
    return re.sub(pieces, lambda found: found[1] or found[2] or "", markdown)
