"""How well the method behind Link City's tables agrees with people, on WordSimilarity-353.

See docs/engineers/bots.md.
"""

import argparse
import csv
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random
from statistics import correlation, fmean, quantiles
from typing import NamedTuple

from scripts.link_city_tables import MODELS, by_model


class Pair(NamedTuple):
    words: tuple[str, str]
    ratings: tuple[float, ...]
    """By rater."""


def read(file: Path) -> list[Pair]:
    """A word paired with itself is left out, since a city never has a place twice."""
    with file.open(encoding="utf-8", newline="") as opened:
        _heads, *rows = csv.reader(opened)
    return [Pair((a, b), tuple(map(float, each))) for a, b, _mean, *each in rows if a != b]


def spearman(one: Sequence[float], other: Sequence[float]) -> float:
    def ranks(values: Sequence[float]) -> list[float]:
        first = {value: n for n, value in reversed(list(enumerate(sorted(values))))}
        last = {value: n for n, value in enumerate(sorted(values))}
        return [(first[value] + last[value]) / 2 for value in values]

    return correlation(ranks(one), ranks(other))


def of_method(scores: Mapping[tuple[str, str], float], pairs: Sequence[Pair]) -> float:
    return spearman([scores[p.words] for p in pairs], [fmean(p.ratings) for p in pairs])


def of_people(pairs: Sequence[Pair]) -> float:
    """Each rater against the mean of the others, and the mean of that."""
    return fmean(
        spearman([p.ratings[n] for p in pairs], [sum(p.ratings) - p.ratings[n] for p in pairs])
        for n in range(len(pairs[0].ratings))
    )


def written(measure: Callable[[Sequence[Pair]], float], sets: Sequence[Sequence[Pair]]) -> str:
    """The sets have different raters, so each is measured alone. The interval resamples pairs."""

    def overall(drawn: Sequence[Sequence[Pair]]) -> float:
        return fmean(map(measure, drawn), weights=[len(pairs) for pairs in drawn])

    chance = Random(0)
    again = [overall([chance.choices(pairs, k=len(pairs)) for pairs in sets]) for _ in range(400)]
    low, *_, high = quantiles(again, n=40)
    return f"{overall(sets):.2f} ({low:.2f} to {high:.2f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", help="set1.csv and set2.csv")
    sets = [read(file) for file in parser.parse_args().files]
    words = sorted({word for pairs in sets for pair in pairs for word in pair.words})
    print(f"Spearman's correlation over {sum(map(len, sets))} pairs, with 95% intervals.")
    print(f"One person: {written(of_people, sets)}", flush=True)
    for table, model in MODELS.items():
        scores = dict(by_model(model, words))
        scores |= {(b, a): score for (a, b), score in scores.items()}
        print(f"The method of {table}: {written(partial(of_method, scores), sets)}", flush=True)


if __name__ == "__main__":
    main()
