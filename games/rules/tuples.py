"""Changed copies of tuples, for immutable state."""

from typing import TypeVar

T = TypeVar("T")


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def without(items: tuple[T, ...], *removed: T) -> tuple[T, ...]:
    """Drops one copy of each removed item."""
    rest = list(items)
    for item in removed:
        rest.remove(item)
    return tuple(rest)
