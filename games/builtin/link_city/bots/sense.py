"""A sense of which places belong together, read from a table that was built offline."""

import csv
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

DATA = Path(__file__).with_name("data")
"""A line of a table has a name, and its relatedness to the name on each line above."""

UNIT = 0.1
"""The tables count in tenths of a standard deviation, from the mean of all pairs."""

_ITSELF = 5.0


class Sense:
    def __init__(self, rows: Mapping[str, Mapping[str, float]]) -> None:
        self.rows = rows
        """By names in folded case."""

    def knows(self, name: str) -> bool:
        return name.casefold() in self.rows

    def taken_for(self, name: str) -> str | None:
        """A word pack's "Old bakery" is taken for the bakery."""
        if self.knows(name):
            return name.casefold()
        words = re.findall(r"[\w']+", name.casefold())
        runs = (" ".join(words[n : n + size]) for size in (3, 2, 1) for n in range(len(words)))
        return next((run for run in runs if run in self.rows), None)

    def between(self, one: str, other: str) -> float:
        """A name that means nothing to it is as related to everything as the average pair is."""
        a, b = self.taken_for(one), self.taken_for(other)
        return self.rows[a][b] if a and b else 0.0

    def fit(self, name: str, clues: Sequence[str]) -> float:
        return sum(self.between(name, clue) for clue in clues) / len(clues)

    def profile(self, clues: Sequence[str]) -> list[float]:
        """The fit of every place that it knows."""
        rows = [self.rows[known].values() for clue in clues if (known := self.taken_for(clue))]
        sums = map(sum, zip(*rows, strict=True)) if rows else [0.0] * len(self.rows)
        return [each / len(clues) for each in sums]


@cache
def load(table: str) -> Sense:
    rows: dict[str, dict[str, float]] = {}
    with (DATA / f"{table}.csv").open(encoding="utf-8", newline="") as file:
        for written, *scores in csv.reader(file):
            name = written.casefold()
            row = {other: int(score) * UNIT for other, score in zip(rows, scores, strict=True)}
            for other, score in row.items():
                rows[other][name] = score
            rows[name] = row | {name: _ITSELF}
    return Sense(rows)
