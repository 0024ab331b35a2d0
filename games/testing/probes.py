"""Well-formed moves that a confused or prying client might send."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

import msgspec

from games.rules.protocol import AnyRules, IllegalMove
from games.testing.playouts import Table, as_plain, playout


def probes(table: Table, state: Any, seat: int, rng: Random) -> list[Any]:
    """Moves of other moments, moves of every seat now, and near misses of this seat's own."""
    elsewhen = _some([move for _, move in playout(table).log], 12, rng)
    now = [
        move for other in range(table.seats) for move in _some(table.listed(state, other), 3, rng)
    ]
    models = _some(table.listed(state, seat), 2, rng) + _some(elsewhen, 1, rng)
    return elsewhen + now + [near for move in models for near in _near_misses(table.rules, move)]


def rejection(rules: AnyRules, state: Any, seat: int, move: Any) -> tuple[str, Any] | None:
    """The reason that the seat is given, or None if the move is accepted."""
    try:
        rules.apply(state, seat, move)
    except IllegalMove as error:
        return error.code, error.params
    return None


def _some(moves: list[Any], count: int, rng: Random) -> list[Any]:
    return rng.sample(moves, min(count, len(moves)))


def _near_misses(rules: AnyRules, move: Any) -> Iterator[Any]:
    for changed in _mutations(as_plain(move)):
        # What does not fit the type is rejected when it is parsed, and never reaches the rules.
        with suppress(msgspec.ValidationError):
            yield msgspec.convert(changed, rules.move_type)


def _mutations(value: Any) -> Iterator[Any]:
    """Copies of a JSON value, each with one thing changed."""
    match value:
        case bool():
            yield not value
        case int():
            yield from (value - 1, value + 1, -1, 99)
        case str():
            yield from ("", value.swapcase(), value * 2)
        case list():
            yield from (value[1:], value[::-1], value + value[:1], value[:1] * len(value))
            for index, item in enumerate(value):
                yield from ([*value[:index], new, *value[index + 1 :]] for new in _mutations(item))
        case dict():
            for key, item in value.items():
                yield from ({**value, key: new} for new in _mutations(item))
