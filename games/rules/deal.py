"""All chance in a match, drawn from its seed.

docs/programs/deal.md specifies it for outside checkers.
"""

import hashlib
import hmac
import itertools
import secrets
import struct
from collections.abc import Iterable, Iterator
from typing import TypeVar

SEED_BYTES = 32
_WORDS = 2**32

T = TypeVar("T")


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


def commitment(seed: bytes) -> str:
    """What the table shows before play, to prove afterwards that the deal was fixed."""
    return hashlib.sha256(seed).hexdigest()


def shuffled(seed: bytes, stream: str, items: Iterable[T]) -> tuple[T, ...]:
    """Fisher-Yates. Each stack names its own stream, so that one tells nothing of another."""
    stack = list(items)
    words = _words(seed, stream)
    for last in range(len(stack) - 1, 0, -1):
        chosen = _below(last + 1, words)
        stack[last], stack[chosen] = stack[chosen], stack[last]
    return tuple(stack)


def _words(seed: bytes, stream: str) -> Iterator[int]:
    for block in itertools.count():
        yield from struct.unpack(">8I", hmac.digest(seed, f"{stream}:{block}".encode(), "sha256"))


def _below(bound: int, words: Iterator[int]) -> int:
    # Words past the last whole multiple of the bound would favour small numbers.
    fair = _WORDS - _WORDS % bound
    return next(word for word in words if word < fair) % bound
