"""The learned networks. Each says what one part of a seat's prospects will add to its score."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from games.builtin.cities.bots.strong.parts import Part

WEIGHTS = Path(__file__).with_name("weights.npz")
SIGNS = (0,) + (1,) * 15 + (-1,) * 16
"""A network's first output is points. Each of the others is summed over the parts of a city, and
counts with this sign where the sum is positive. That is how parts help or hinder one another."""


def together(parts: Sequence[Part]) -> float:
    first, *others = map(_outputs, parts)
    sums = sum(others, first)
    return float(sums[0] + _signs().dot(sums * (sums > 0)))


def to_come(part: Part) -> float:
    """Of a part that stands alone, as an objective's does."""
    return float(_outputs(part)[0])


@lru_cache(maxsize=16384)
def _outputs(part: Part) -> Any:
    *hidden, (bias, weights) = _networks()[part[0]]
    signal: Any = part[1:]
    for offset, layer in hidden:
        signal = layer.dot(signal) + offset
        signal *= signal > 0
    return weights.dot(signal) + bias


@cache
def _signs() -> Any:
    import numpy as np

    return np.array(SIGNS, float)


@cache
def _networks() -> list[list[tuple[Any, Any]]]:
    # Imported here, since a web server lists the bots but never thinks.
    import numpy as np

    with np.load(WEIGHTS) as stored:
        layers = [stored[name].astype(float) for name in stored.files]
    return [[(layer[0], layer[1:].T.copy()) for layer in net] for net in zip(*layers, strict=True)]
