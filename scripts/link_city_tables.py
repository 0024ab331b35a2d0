"""Builds the relatedness tables of the Link City bots.

docs/engineers/bots.md has the method.

pip install --editable . --group tables && python scripts/link_city_tables.py
"""

import csv
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from math import log, sqrt
from pathlib import Path
from statistics import fmean, pstdev

from games.builtin.link_city.bots.sense import DATA, UNIT
from games.builtin.link_city.rules.places import BONUSES, CITY_HALL, LOCATIONS

NAMES = (CITY_HALL, *BONUSES, *LOCATIONS)
PHRASINGS = ("{}", "the {} in our town", "People go to the {}.", "things associated with {}")
MODELS = {"plain": "all-mpnet-base-v2", "second": "all-MiniLM-L6-v2"}
THEMES = Path(__file__).with_name("link_city_themes.csv")
"""Who goes to each place, why and when. The tags are model-labelled."""

_ENDINGS = re.compile(r"(house|market|room|shop|stand)\b")

Scores = Mapping[tuple[str, str], float]
"""For each two names, in the order of `NAMES`."""


def by_model(model: str, names: Sequence[str] = NAMES) -> Scores:
    # Imported here, so that the rest can be tested without torch.
    from sentence_transformers import SentenceTransformer

    encoder = SentenceTransformer(f"sentence-transformers/{model}", device="cpu")
    vectors = {}
    for name in names:
        phrases = [phrasing.format(name.lower()) for phrasing in PHRASINGS]
        mean = encoder.encode(phrases, normalize_embeddings=True).mean(axis=0)
        vectors[name] = mean / sqrt(mean @ mean)
    cosines = {(a, b): float(vectors[a] @ vectors[b]) for a, b in combinations(names, 2)}
    return standardised(damped(standardised(cosines)))


def damped(scores: Scores) -> Scores:
    """Models overrate names that share a word, as a fire station and a police station do."""
    return {
        (a, b): min(score, score / 2) if _words(a) & _words(b) else score
        for (a, b), score in scores.items()
    }


def _words(name: str) -> set[str]:
    return set(_ENDINGS.sub(r" \1", name.lower()).split())


def themes() -> dict[str, set[str]]:
    with THEMES.open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    return {place: set(" ".join(tags).split()) for place, *tags in rows}


def by_themes() -> Scores:
    """The cosine of two places' tags, in which a rare tag counts for more."""
    tags = themes()
    uses = Counter(tag for name in NAMES for tag in tags[name])

    def weight(some: set[str]) -> float:
        return sum(log(len(NAMES) / uses[tag]) for tag in sorted(some))

    return standardised(
        {
            (a, b): weight(tags[a] & tags[b]) / sqrt(weight(tags[a]) * weight(tags[b]))
            for a, b in combinations(NAMES, 2)
        }
    )


def standardised(scores: Scores) -> Scores:
    mean, spread = fmean(scores.values()), pstdev(scores.values())
    return {pair: (score - mean) / spread for pair, score in scores.items()}


def write(table: str, scores: Scores) -> None:
    with (DATA / f"{table}.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(
            [name, *(round(scores[earlier, name] / UNIT) for earlier in NAMES[:number])]
            for number, name in enumerate(NAMES)
        )


def main() -> None:
    plain, themed = by_model(MODELS["plain"]), by_themes()
    write("plain", plain)
    write("themed", standardised({pair: plain[pair] + themed[pair] for pair in plain}))
    write("second", by_model(MODELS["second"]))


if __name__ == "__main__":
    main()
