"""What a webhook's message says in a Discord channel.

Users' words go only into an embed's description, through `plain`. Never put them in a title or in
a link's text, where Discord shows a backslash or ignores it.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.branding import brand
from games.boards.registry import BOARDS
from games.models.webhooks import Topic

_MARKUP = re.compile(
    r"""[\\*_~`|<>\#@\[\]]
      | :(?=/|[\w+-]+:)         # An address, or an emoji's name.
      | ^[-+] | (?<=[0-9])\.(?!\S)  # A list.
    """,
    re.VERBOSE | re.MULTILINE,
)


class Post(NamedTuple):
    """Its lines may take several messages, or share one with those of posts that are alike."""

    title: str
    path: str
    """Of the page that the title links to."""
    heading: str
    """What it is about, as it was typed."""
    lines: list[str]
    """In Discord's Markdown."""


def plain(text: object) -> str:
    """Text that Discord shows as it is."""
    return _MARKUP.sub(r"\\\g<0>", str(text))


def address(path: str) -> str | None:
    """Discord refuses a link that is not whole."""
    return settings.SITE_URL + path if settings.SITE_URL else None


def label(own_words: str, path: str = "") -> str:
    """The bold start of a line."""
    url = address(path) if path else None
    return f"**[{own_words}]({url})**" if url else f"**{own_words}**"


def result(seats: Iterable[Mapping[str, Any]], name: str = "player") -> str:
    """Best first, on one line."""

    def one(seat: Mapping[str, Any]) -> str:
        score = _("forfeit") if seat["forfeit"] else seat["score"]
        return f"**{seat['place']}** " * bool(seat["place"]) + f"{plain(seat[name])} ({score})"

    return " · ".join(map(one, sorted(seats, key=lambda seat: seat["place"] or 0)))


def match_line(own_words: str, data: dict[str, Any]) -> str:
    line = f"{label(own_words, reverse('match', args=[data['id']]))}: {result(data['seats'])}"
    return f"{line} · {_('void')}" if data.get("voided") else line


def match_finished(data: dict[str, Any]) -> Post:
    return Post(_("Results"), "/", str(BOARDS[data["game"]].title), [match_line(_("Match"), data)])


def _turn_started(data: dict[str, Any]) -> Post:
    line = _("It is the turn of %s.") % plain(data["player"])
    path = reverse("match", args=[data["id"]])
    return Post(_("Time to play"), path, str(BOARDS[data["game"]].title), [line])


def _ping(_data: dict[str, Any]) -> Post:
    return Post(_("Test"), "/", brand.current().name, [_("News will appear in this channel.")])


WRITERS: dict[str, Callable[[dict[str, Any]], Post]] = {
    Topic.MATCH_FINISHED.value: match_finished,
    Topic.TURN_STARTED.value: _turn_started,
    "ping": _ping,
}
"""From each topic's `data`, as it is sent. The leaderboards app adds those of competitions."""
