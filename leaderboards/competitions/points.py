"""From places to points, and from points to standings, as pure functions."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from statistics import mean
from typing import Generic, TypeVar

from leaderboards.competitions.sittings import Sitting

Who = TypeVar("Who", bound=Hashable)

Prizes = tuple[Fraction, ...]
"""The points for each place at a full table, from the first."""


@dataclass(frozen=True)
class Result(Generic[Who]):
    who: Who
    points: Fraction
    place: int | None = None
    """None for a bye."""
    share: Fraction = Fraction(0)
    """The score, as a share of the winner's."""
    forfeit: bool = False
    """Whether it is last place for a forfeit, which counts as no win, second or third."""
    beaten: tuple[Who, ...] = ()
    """For a sole winner, all the others."""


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
    completed: int
    """The matches played, less those forfeited."""
    adjustment: Fraction = Fraction(0)
    """The part of its points that rulings have added or taken away."""

    @property
    def leads(self) -> bool:
        """Whether it is first, and not on forfeits or byes alone. A title takes this."""
        return self.rank == 1 and self.completed > 0


def usual_prizes(seats: int) -> Prizes:
    """10, 6, 3, 1 at four seats."""
    return tuple(Fraction(k * (k + 1) // 2) for k in range(seats, 0, -1))


def as_prizes(points: Iterable[float]) -> Prizes:
    return tuple(Fraction(str(each)) for each in points)


@lru_cache(maxsize=256)
def scaled(full: Prizes, size: int) -> Prizes:
    """The prizes for a table of another size, with the same mean.

    A smaller table gets the last of them, but keeps the first if a win would otherwise earn no more
    than second place. A larger field, of tables that played one deal, has them spread evenly.
    """
    if full == usual_prizes(len(full)):
        shape = usual_prizes(size)
    elif size <= len(full):
        shape = full[-size:]
        if size == 1 or shape[0] == shape[1]:
            shape = (full[0], *shape[1:])
    else:
        steps = (divmod(Fraction(n * (len(full) - 1), size - 1), 1) for n in range(size - 1))
        shape = (*(full[n] + part * (full[n + 1] - full[n]) for n, part in steps), full[-1])
    scale = mean(full) / mean(shape)
    return tuple(scale * prize for prize in shape)


def place_points(
    places: Sequence[int], full: Prizes, least_win: Fraction = Fraction(0)
) -> list[Fraction]:
    """The points for each of these places. Ties split evenly.

    First place at a small table is raised to `least_win`.
    """
    prizes = list(scaled(full, len(places)))
    prizes[0] = max(prizes[0], least_win)

    earned, ahead = {}, 0
    for place, tied in sorted(Counter(places).items()):
        earned[place] = sum(prizes[ahead : ahead + tied], Fraction()) / tied
        ahead += tied
    return [earned[place] for place in places]


def results(
    players: Sequence[Who],
    places: Sequence[int],
    scores: Sequence[int],
    forfeits: Sequence[bool],
    full: Prizes,
    ruled: bool = False,
    least_win: Fraction = Fraction(0),
) -> list[Result[Who]]:
    """The results of those who were compared with each other: a table, or one seat across tables.

    Each who forfeited earns last place, unless the places are `ruled`. Either way a bot made their
    score, so it has no share and nobody is measured against it.
    """
    size = len(players)
    last = [left and not ruled for left in forfeits]
    places = [size if left else place for place, left in zip(places, last, strict=True)]
    earned = place_points(places, full, least_win)
    stayed = [n for n in range(size) if not forfeits[n]]
    first = min((places[n] for n in stayed), default=1)
    winning = max((scores[n] for n in stayed if places[n] == first), default=0)

    def result(n: int) -> Result[Who]:
        if last[n]:
            return Result(players[n], scaled(full, size)[-1], size, forfeit=True)
        share = Fraction(scores[n], winning) if winning > 0 else Fraction(1)
        alone = places[n] == 1 and places.count(1) == 1
        beaten = (*players[:n], *players[n + 1 :]) if alone else ()
        return Result(
            players[n], earned[n], places[n], Fraction(0) if forfeits[n] else share, beaten=beaten
        )

    return [result(n) for n in range(size)]


def by_table(
    sittings: Iterable[Sitting], full: Prizes, win: Fraction = Fraction(0)
) -> Iterator[Result[int]]:
    """Each entry against the others at its table. A bye earns the mean.

    With `win`, a bye earns that, and first place no less however few sat at the table.
    """
    for s in sittings:
        if s.bye:
            yield Result(s.lineup[0], win or mean(full))
        elif s.status == "counted":
            yield from results(s.lineup, s.places, s.scores, s.forfeits, full, s.ruled, win)


def by_score(
    players: Sequence[Who], scores: Sequence[int], forfeits: Sequence[bool], full: Prizes
) -> list[Result[Who]]:
    """The results of those who played the same cards at different tables."""
    played_out = sorted(-score for score, left in zip(scores, forfeits, strict=True) if not left)
    places = [bisect_left(played_out, -score) + 1 for score in scores]
    return results(players, places, scores, forfeits, full)


def standings(
    players: Iterable[Who],
    earned: Iterable[Result[Who]],
    adjustments: Mapping[Who, Fraction] | None = None,
) -> list[Standing[Who]]:
    """Best first. Those who are level on everything share a rank, and keep the order given."""
    added = defaultdict(Fraction, adjustments or {})
    own: dict[Who, list[Result[Who]]] = {who: [] for who in players}
    for result in earned:
        own.setdefault(result.who, []).append(result)

    def merit(who: Who) -> tuple[Fraction, int, int, int, Fraction]:
        places = [result.place for result in own[who] if not result.forfeit]
        points = sum((result.points for result in own[who]), added[who])
        shares = sum((result.share for result in own[who]), Fraction())
        return points, places.count(1), places.count(2), places.count(3), shares

    merits = {who: merit(who) for who in own}
    table: list[Standing[Who]] = []
    for number, who in enumerate(sorted(own, key=merits.__getitem__, reverse=True), 1):
        level = table and merits[table[-1].who] == merits[who]
        points, wins, seconds, thirds, shares = merits[who]
        played = sum(result.place is not None for result in own[who])
        completed = played - sum(result.forfeit for result in own[who])
        rank = table[-1].rank if level else number
        counts = played, wins, seconds, thirds
        table.append(Standing(rank, who, points, *counts, shares, completed, added[who]))
    return table
