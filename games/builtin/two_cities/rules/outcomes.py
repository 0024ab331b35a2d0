"""From the cities at a table to each seat's score and tie-breaks."""

from collections.abc import Sequence

import msgspec

from games.builtin.two_cities.rules import notation
from games.builtin.two_cities.rules.city import Grid
from games.builtin.two_cities.rules.ring import cities_of
from games.builtin.two_cities.rules.scoring import CATEGORIES, Score, factory_rates, score
from games.builtin.two_cities.rules.tiles import FACTORY, HOUSE, OFFICE, PARK, SHOP, TAVERNS
from games.sdk import Outcome

_TIEBREAK_ORDER = (SHOP, FACTORY, TAVERNS, OFFICE, PARK, HOUSE)


class ScoredCity(Score, frozen=True):
    city: int
    grid: str
    """In the calculator's notation."""


class Breakdown(msgspec.Struct, frozen=True):
    cities: list[ScoredCity]
    """The two that this seat helped to build."""


def table_scores(grids: Sequence[Grid]) -> list[Score]:
    return [score(grid, rate) for grid, rate in zip(grids, factory_rates(grids), strict=True)]


def seat_score(totals: Sequence[int], seats: int) -> int:
    return sum(totals) if seats == 2 else min(totals)


def seat_scores(grids: Sequence[Grid], seats: int) -> tuple[int, ...]:
    totals = [each.total for each in table_scores(grids)]
    own = (cities_of(seat, seats) for seat in range(seats))
    return tuple(seat_score([totals[left], totals[right]], seats) for left, right in own)


def tiebreak_names(seats: int) -> tuple[str, ...]:
    """What each of an outcome's tie-breaks counts."""
    return CATEGORIES if seats == 2 else ("other_city", *CATEGORIES)


def outcomes(grids: Sequence[Grid], seats: int) -> tuple[Outcome, ...]:
    scores = table_scores(grids)

    def outcome(seat: int) -> Outcome:
        own = cities_of(seat, seats)
        totals = [scores[city].total for city in own]
        buildings = [building for city in own for building in grids[city].values()]
        counts = tuple(sum(b in kind for b in buildings) for kind in _TIEBREAK_ORDER)
        cities = [
            ScoredCity(
                **msgspec.structs.asdict(scores[city]), city=city, grid=notation.write(grids[city])
            )
            for city in own
        ]
        tiebreaks = counts if seats == 2 else (max(totals), *counts)
        return Outcome(seat_score(totals, seats), tiebreaks, msgspec.to_builtins(Breakdown(cities)))

    return tuple(outcome(seat) for seat in range(seats))
