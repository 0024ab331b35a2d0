"""Helpers for immutable state: changed copies of tuples, and a cache."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

T = TypeVar("T")


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def without(items: tuple[T, ...], *removed: T) -> tuple[T, ...]:
    """Drops one copy of each removed item."""
    rest = list(items)
    for item in removed:
        rest.remove(item)
    return tuple(rest)


F = TypeVar("F", bound=Callable[..., Any])

_MOST = 128


def once_a_state(work: F) -> F:
    """Caches a function of a state, which every reader at a table would otherwise work out.

    Unlike `lru_cache`, it knows a state by its identity, since hashing one is slow.
    """
    known: dict[tuple[Any, ...], tuple[Any, Any]] = {}

    @wraps(work)
    def remembering(state: Any, *more: Any) -> Any:
        if not (found := known.get(key := (id(state), *more))):
            if len(known) >= _MOST:
                known.clear()
            # The state is kept too, so that no other can be given its identity.
            found = known[key] = work(state, *more), state
        return found[0]

    return cast(F, remembering)
