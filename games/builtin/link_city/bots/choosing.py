from collections.abc import Callable, Iterable
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")


def best(choices: Iterable[T], worth: Callable[[T], Any], chance: Random) -> T:
    """Chance breaks ties and nothing else. Were it the order, that order would tell the plan."""
    mixed = list(choices)
    chance.shuffle(mixed)
    return max(mixed, key=worth)
