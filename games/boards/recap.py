from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django_stubs_ext import StrOrPromise


class Played(NamedTuple):
    """One seat of a finished match."""

    state: Any
    seat: int
    breakdown: dict[str, Any]
    moves: Sequence[dict[str, Any]]
    """The seat's own, as the log has them."""


@dataclass(frozen=True)
class Recap:
    """How a seat played, to set beside others on the same deal, which get the same labels."""

    parts: Sequence[tuple[StrOrPromise, int | str]]
    """Where its score came from."""
    choices: Sequence[tuple[StrOrPromise, Sequence[StrOrPromise]]]
    built: Sequence[str]
    """Each is drawn by the game's `_built.html`, with the help of its `_built_scripts.html`."""


Recapper = Callable[[Played], Recap]
