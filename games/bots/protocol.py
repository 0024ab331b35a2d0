"""What a bot is given, and what it answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from games.rules.protocol import AnyRules

LEVELS = ("easy", "normal", "strong")

View = TypeVar("View")
Move = TypeVar("Move")


@dataclass(frozen=True)
class Situation(Generic[View, Move]):
    """All that a person in an awaited seat would know."""

    seat: int
    view: View
    legal: Sequence[Move]
    optional: Sequence[Move]
    bots: frozenset[int]
    """The seats that built-in bots play, this one included."""


Bot = Callable[[Situation[Any, Any], Random], Any]
"""Answers with a legal or optional move, or with None to wait for a person who is awaited too."""


@dataclass(frozen=True)
class Answer:
    move: Any
    remark: Any = None
    """Why, as plain data for the game's board to put into words, if the bot has a thing to say."""


def situation(rules: AnyRules, state: Any, seat: int, bots: frozenset[int]) -> Situation[Any, Any]:
    return Situation(
        seat, rules.view(state, seat), rules.legal(state, seat), rules.optional(state, seat), bots
    )
