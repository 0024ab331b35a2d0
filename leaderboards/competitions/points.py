"""From places to points, and from points to standings, as pure functions."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

Who = TypeVar("Who", bound=Hashable)


@dataclass(frozen=True)
class Result(Generic[Who]):
    who: Who
    points: Fraction
    place: int | None = None
    """None for a bye."""
    share: Fraction = Fraction(0)
    """The score, as a share of the winner's."""


@dataclass(frozen=True)
class Standing(Generic[Who]):
    rank: int
    who: Who
    points: Fraction
    played: int
    wins: int
    seconds: int
    thirds: int
    shares: Fraction


def mean_points(seats: int) -> Fraction:
    """What a bye earns."""
    return Fraction((seats + 1) * (seats + 2), 6)


def place_points(places: Sequence[int], seats: int) -> list[Fraction]:
    """10, 6, 3, 1 at four seats. Ties split evenly, and any size of table has the same mean."""
    size = len(places)
    prizes = [k * (k + 1) // 2 for k in range(size, 0, -1)]
    scale = mean_points(seats) / mean_points(size)

    earned, ahead = {}, 0
    for place, tied in sorted(Counter(places).items()):
        earned[place] = scale * Fraction(sum(prizes[ahead : ahead + tied]), tied)
        ahead += tied
    return [earned[place] for place in places]


def results(
    players: Sequence[Who], places: Sequence[int], scores: Sequence[int], seats: int
) -> list[Result[Who]]:
    """Of those who were compared with each other: a table, or one seat across tables."""
    first = min(places)
    winning = max(score for score, place in zip(scores, places, strict=True) if place == first)
    shares = [Fraction(score, winning) if winning > 0 else Fraction(1) for score in scores]
    rows = zip(players, place_points(places, seats), places, shares, strict=True)
    return [Result(*row) for row in rows]


def standings(players: Iterable[Who], earned: Iterable[Result[Who]]) -> list[Standing[Who]]:
    """Best first. Those who are level on everything share a rank, and keep the order given."""
    own: dict[Who, list[Result[Who]]] = {who: [] for who in players}
    for result in earned:
        own.setdefault(result.who, []).append(result)

    def merit(who: Who) -> tuple[Fraction, int, int, int, Fraction]:
        places = [result.place for result in own[who]]
        points = sum((result.points for result in own[who]), Fraction())
        shares = sum((result.share for result in own[who]), Fraction())
        return points, places.count(1), places.count(2), places.count(3), shares

    merits = {who: merit(who) for who in own}
    table: list[Standing[Who]] = []
    for number, who in enumerate(sorted(own, key=merits.__getitem__, reverse=True), 1):
        level = table and merits[table[-1].who] == merits[who]
        points, wins, seconds, thirds, shares = merits[who]
        played = sum(result.place is not None for result in own[who])
        rank = table[-1].rank if level else number
        table.append(Standing(rank, who, points, played, wins, seconds, thirds, shares))
    return table
