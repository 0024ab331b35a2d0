from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Sight:
    """One finished city. The game's `picture.svg` draws its `parts`, on cells of 100 by 100."""

    builders: Sequence[int]
    score: int
    cells: Sequence[tuple[int, int]]
    """All that must be in the frame."""
    parts: Any


@dataclass(frozen=True)
class Scenery:
    sprites: Sequence[str]
    """The game's static SVG files whose drawings `picture.svg` uses."""
    sights: Callable[[Any], Sequence[Sight]]
    """From the last state of a match."""
