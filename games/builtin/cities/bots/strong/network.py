"""The learned networks. Each says what one part of a seat's prospects will add to its score."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from games.builtin.cities.bots.strong.parts import Part

WEIGHTS = Path(__file__).with_name("weights.npz")


@lru_cache(maxsize=16384)
def to_come(part: Part) -> float:
    *hidden, (bias, weights) = _networks()[part[0]]
    signal: Any = part[1:]
    for offset, layer in hidden:
        signal = layer.dot(signal) + offset
        signal *= signal > 0
    return float(weights.dot(signal)[0] + bias[0])


@cache
def _networks() -> list[list[tuple[Any, Any]]]:
    # Imported here, since a web server lists the bots but never thinks.
    import numpy as np

    with np.load(WEIGHTS) as stored:
        layers = [stored[name].astype(float) for name in stored.files]
    return [[(layer[0], layer[1:].T.copy()) for layer in net] for net in zip(*layers, strict=True)]
