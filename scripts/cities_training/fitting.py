"""The networks, fitted together so that their sum is the points still to come."""

from itertools import pairwise
from typing import Any

import numpy as np

from games.builtin.cities.bots.strong.network import SIGNS
from games.builtin.cities.bots.strong.parts import NETS, RACES, WIDTH

UNITS = (WIDTH - 1, 64, 32, len(SIGNS))
CONTRAST = 8.0
"""How much more an error counts in the gap between a city and its twin than in the city's worth.
Moves are chosen by such gaps, and the luck of the deal mostly cancels out of them."""
OWN_RING = 0.4
"""How hard an objective's network is also held to the ring alone. With only the sum to go by, it
takes on points that have nothing to do with the ring, and then winning the ring seems a loss."""


class Learner:
    """Parts come by board, part and sample, so that one product serves all the networks."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.rng, self.steps = rng, 0
        # In each layer's weights, the first row is the bias.
        self.layers = [
            rng.normal(0, inputs**-0.5, (NETS, inputs + 1, outputs))
            for inputs, outputs in pairwise(UNITS)
        ]
        self.layers[-1] /= 8
        self.layers = [layer.astype(np.float32) for layer in self.layers]
        self.steady = [layer.copy() for layer in self.layers]
        self.moments = [(np.zeros_like(layer), np.zeros_like(layer)) for layer in self.layers]
        self.mean = np.zeros((NETS, 1, WIDTH - 1), np.float32)
        self.scale = np.ones_like(self.mean)

    def standardise(self, parts: Any) -> None:
        for net in range(NETS):
            counts = parts[parts[..., 0] == net][:, 1:]
            self.mean[net], self.scale[net] = counts.mean(0), 1 / np.maximum(counts.std(0), 0.6)

    def resume(self, weights: list[Any]) -> None:
        """Goes on from what `weights` once returned."""
        bias, first = weights[0][:, :1], weights[0][:, 1:]
        own = [bias + self.mean @ first, first / self.scale.transpose(0, 2, 1)]
        self.layers = [np.concatenate(own, axis=1), *(layer.copy() for layer in weights[1:])]
        self.steady = [layer.copy() for layer in self.layers]

    def weights(self) -> list[Any]:
        """For plain counts, and averaged over the latest steps."""
        first = self.steady[0][:, 1:] * self.scale.transpose(0, 2, 1)
        bias = self.steady[0][:, :1] - self.mean @ first
        return [np.concatenate([bias, first], axis=1), *self.steady[1:]]

    def step(self, parts: Any, targets: Any, rings: Any, rate: float) -> Any:
        """One step of Adam. The later half of the samples are the twins of the first.

        Returns the mean square errors before it, in worths and in gaps.
        """
        nets = parts[:, :, 0, 0]
        layers = [layer[nets] for layer in self.layers]
        signals = [(parts[..., 1:] - self.mean[nets]) * self.scale[nets]]
        for layer in layers:
            signal = signals[-1] @ layer[:, :, 1:]
            signal += layer[:, :, :1]
            signals.append(signal if layer is layers[-1] else np.maximum(signal, 0, out=signal))
        blame, errors = _blame(signals.pop(), targets, rings)
        owners = (np.arange(NETS)[:, None] == nets.ravel()).astype(np.float32)
        self.steps += 1
        for n in reversed(range(len(layers))):
            slope = np.concatenate([blame.sum(2, keepdims=True), signals[n].mT @ blame], axis=2)
            slope = (owners @ slope.reshape(nets.size, -1)).reshape(self.layers[n].shape)
            if n:
                blame = blame @ np.ascontiguousarray(layers[n][:, :, 1:].mT)
                blame *= signals[n] > 0
            drift, spread = self.moments[n]
            # The constants keep the moments of unused weights from becoming slow, tiny floats.
            drift += 0.1 * (slope - drift) + 1e-20
            spread += 0.01 * (slope**2 - spread) + 1e-20
            change = drift / (np.sqrt(spread / (1 - 0.99**self.steps)) + 1e-6)
            self.layers[n] -= rate * (change + 0.01 * self.layers[n])
            self.steady[n] += (self.layers[n] - self.steady[n]) / (1 + self.steps / 12)
        return errors


def _blame(outputs: Any, targets: Any, rings: Any) -> tuple[Any, Any]:
    """The slope of the loss by each output, and the two errors."""
    sums, pairs = outputs[:, :-RACES].sum(axis=1), targets.shape[1] // 2
    slopes = np.array(SIGNS, np.float32) * (sums > 0)
    slopes[..., 0] = 1
    hopes = outputs[:, -RACES:, :, 0]
    own, twin = np.split((sums * slopes).sum(axis=2) + hopes.sum(axis=1) - targets, 2, axis=1)
    gap = CONTRAST * (own - twin)
    pull, blame = np.hstack([own + gap, -gap]), np.zeros_like(outputs)
    blame[:, :-RACES] = (pull[..., None] * slopes)[:, None]
    blame[:, -RACES:, :, 0] = pull[:, None]
    blame[:, -RACES:, :pairs, 0] += OWN_RING * (hopes[..., :pairs] - rings)
    return blame / own.size, np.array([np.mean(own**2), np.mean((own - twin) ** 2)])
