"""What sockets send, beside the envelope. Their docstrings are published with the API."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypedDict

from accounts.lib.errors import ErrorBody
from games.chat.rooms import Line
from games.play.envelope import Envelope

NewsKind = Literal["start", "turn", "end", "replaced"]


@dataclass(frozen=True)
class SocketSchema:
    """A consumer's entry in the OpenAPI document. Pings, pongs and errors are added for it."""

    path: str
    operation_id: str
    summary: str
    description: str
    sends: list[type]
    receives: list[type] = field(default_factory=list)
    parameters: list[dict[str, Any]] = field(default_factory=list)
    login_required: bool = False


class Ping(TypedDict):
    type: Literal["ping"]


class Pong(TypedDict):
    """The answer to a ping."""

    type: Literal["pong"]


class SocketError(ErrorBody):
    """A message was refused, or the socket was, in which case it closes next."""

    type: Literal["error"]


class ChatLines(TypedDict):
    """The latest 100 lines, and then each new one."""

    type: Literal["chat"]
    lines: list[Line]


class LinesRemoved(TypedDict):
    """An organiser has removed these lines."""

    type: Literal["removed"]
    numbers: list[int]


class Reading(TypedDict):
    """Whether the chat is on screen. While it is, the lines that you are sent count as read."""

    type: Literal["reading"]
    on: bool


class TablesChanged(TypedDict):
    """`GET tables/` may have changed."""

    type: Literal["tables"]


class Ready(TypedDict):
    """Every match that was already running has been told of."""

    type: Literal["ready"]


class MatchNews(TypedDict):
    """A match of yours has started, awaits your move or has ended, or your seat was given away."""

    type: NewsKind
    id: str
    match: Envelope | None
    """Null with `replaced`."""


class Here(TypedDict):
    """Somebody is using the page. It shows them online, and spares them mail of what they saw."""

    type: Literal["here"]


class Alert(TypedDict):
    id: str
    """Of the match, or of the notice."""
    kind: Literal["turn", "clock", "notice"]
    text: str
    url: str
    """A path on this site."""


class Alerts(TypedDict):
    """All that awaits you, on connecting and whenever it changes."""

    type: Literal["alerts"]
    turns: list[Alert]
    unread: int
    """In the inbox."""
    notice: Alert | None
    """The newest that is unread."""
    sound: bool
    """Whether you want a sound for news."""
    banner: str
    """The staff's banner as HTML, or empty."""
