"""The move log is the truth: this rebuilds a match from it."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import msgspec

from games.rules.protocol import AnyRules, BaseMove


class Forfeit(BaseMove, frozen=True, tag="forfeit"):
    """A seat left the match to a bot. It is in the log of any game, and is no move of its rules."""

    reason: str


Log = Iterable[tuple[int, dict[str, Any]]]
"""Each entry is a seat, and its move as JSON."""


class Step(NamedTuple):
    before: Any
    seat: int
    move: Any
    after: Any


def steps(rules: AnyRules, state: Any, log: Log) -> Iterator[Step]:
    for seat, entry in log:
        move = msgspec.convert(entry, rules.move_type | Forfeit)
        before = state
        if not isinstance(move, Forfeit):
            state = rules.apply(state, seat, move)
        yield Step(before, seat, move, state)


def opening(rules: AnyRules, seed: bytes, seats: int, options: dict[str, Any]) -> Any:
    return rules.start(seed, seats, msgspec.convert(options, rules.options_type))


def replay(
    rules: AnyRules, seed: bytes, seats: int, options: dict[str, Any], log: Log
) -> tuple[Any, list[int]]:
    """The state after a log, and the seats that forfeited, in order."""
    state, forfeited = opening(rules, seed, seats, options), []
    for step in steps(rules, state, log):
        state = step.after
        if isinstance(step.move, Forfeit):
            forfeited.append(step.seat)
    return state, forfeited
