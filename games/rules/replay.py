"""The move log is the truth: this rebuilds a match from it."""

from collections.abc import Iterable
from typing import Any

import msgspec

from games.rules.protocol import AnyRules, BaseMove


class Forfeit(BaseMove, frozen=True, tag="forfeit"):
    """A seat left the match to a bot. It is in the log of any game, and is no move of its rules."""

    reason: str


def replay(
    rules: AnyRules,
    seed: bytes,
    seats: int,
    options: dict[str, Any],
    log: Iterable[tuple[int, dict[str, Any]]],
) -> tuple[Any, list[int]]:
    """The state after a log of (seat, move as JSON), and the seats that forfeited, in order."""
    state = rules.start(seed, seats, msgspec.convert(options, rules.options_type))
    forfeited = []
    for seat, entry in log:
        move = msgspec.convert(entry, rules.move_type | Forfeit)
        if isinstance(move, Forfeit):
            forfeited.append(seat)
        else:
            state = rules.apply(state, seat, move)
    return state, forfeited
