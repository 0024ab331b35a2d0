"""Fitting a network to examples."""

from collections import deque
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from games.builtin.two_cities.bots.search.masks import Floats
from games.builtin.two_cities.bots.search.network import (
    Network,
)

BATCH = 512


class Learner:
    """Least squares by Adam."""

    def __init__(self, network: Network, chance: Generator, kept: int = 1) -> None:
        self.network, self.chance = network, chance
        self.sets: deque[tuple[Floats, Floats]] = deque(maxlen=kept)
        self.drift = [np.zeros_like(layer) for layer in network.layers]
        self.spread = [np.ones_like(layer) for layer in network.layers]

    def learn(self, inputs: Floats, targets: Floats, rate: float) -> None:
        """From these examples, and once more from the last few sets."""
        self.sets.append((np.ascontiguousarray(inputs.T), targets))
        for examples, wanted in self.sets:
            order = self.chance.permutation(len(wanted))
            for batch in np.array_split(order, len(wanted) // BATCH):
                self._step(examples[batch].T, wanted[batch], rate)

    def _step(self, inputs: Floats, targets: Floats, rate: float) -> None:
        *signals, answers = self.network.signals(inputs)
        blame = (answers - targets) / len(targets)
        stack = zip(self.network.layers, signals, self.drift, self.spread, strict=True)
        for layer, signal, drift, spread in reversed(list(stack)):
            slope = np.hstack([blame @ signal.T, blame.sum(1, keepdims=True)])
            if signal is not inputs:
                blame = layer[:, :-1].T @ blame * (signal > 0)
            # The speck keeps an idle weight's averages from sinking to where floats are slow.
            drift += 0.1 * (slope + 1e-20 - drift)
            spread += 0.01 * (slope**2 + 1e-12 - spread)
            layer -= rate * drift / np.sqrt(spread)


def untrained(inputs: Floats, hidden: tuple[int, int], chance: Generator) -> Network:
    shapes = [(after, before + 1) for before, after in pairwise((len(inputs), *hidden, 1))]
    return Network([chance.standard_normal(s, np.float32) * (0.5 / s[1]) ** 0.5 for s in shapes])
