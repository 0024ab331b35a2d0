"""Each reader at a table is shown the same state, so what they share is worked out once."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_MOST = 128


def once_a_state(work: F) -> F:
    """Like `lru_cache`, but it knows a state by its identity, since hashing one is slow."""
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
