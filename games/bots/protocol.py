"""What a bot is given, and what it returns."""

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
    effort: float = 1.0
    """The share of its usual work that a searching bot may do. It falls when many are queued."""
    advising: bool = False
    """A person has asked what to do in this seat, so the bot waits for nobody."""


Bot = Callable[[Situation[Any, Any], Random], Any]
"""Returns a legal or optional move, or None to wait for a person who is awaited too."""


@dataclass(frozen=True)
class Answer:
    move: Any
    remark: Any = None
    """Why, as plain data for the game's board to put into words, if the bot has a thing to say."""


@dataclass(frozen=True)
class Appraisal:
    move: Any
    value: float
    """An estimate in points of the final score. Only differences between moves mean anything."""
    error: float
    """The standard error of its difference from the best move's value."""


Judge = Callable[[Situation[Any, Any], Random, Any], Sequence[Appraisal]]
"""The strongest bot's view of the moves worth a look, best first. It is given a legal move that
must be among them, or None, and returns nothing where there is no real choice."""


def situation(rules: AnyRules, state: Any, seat: int, bots: frozenset[int]) -> Situation[Any, Any]:
    return Situation(
        seat, rules.view(state, seat), rules.legal(state, seat), rules.optional(state, seat), bots
    )
