"""From the rounds of an event to its standings."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from leaderboards.competitions import points
from leaderboards.competitions.points import Result, Standing
from leaderboards.events import knockout
from leaderboards.events.sittings import Round, Sitting


def by_table(sittings: Iterable[Sitting], seats: int) -> Iterator[Result[int]]:
    for sitting in sittings:
        if sitting.outcome == "bye":
            yield Result(sitting.lineup[0], points.mean_points(seats))
        elif sitting.outcome == "counted":
            yield from points.results(sitting.lineup, sitting.places, sitting.scores, seats)


def by_deal(sittings: Round, seats: int, in_teams: bool) -> Iterator[Result[int]]:
    """Each against the same seat at the other tables of that size. Forfeits rank below any score.

    A team is compared whole. Any other table with none to compare with is scored within itself.
    So is one whose places were set, though the others are still compared with its scores.
    """
    alike = Counter(len(sitting.lineup) for sitting in sittings if sitting.outcome == "counted")
    fields: dict[tuple[int, int], list[tuple[int, bool, int]]] = defaultdict(list)
    ruled: set[int] = set()
    for sitting in sittings:
        size = len(sitting.lineup)
        if sitting.outcome != "counted" or (alike[size] == 1 and not in_teams):
            yield from by_table([sitting], seats)
            continue
        if sitting.ruled:
            yield from by_table([sitting], seats)
            ruled.update(sitting.lineup)
        for seat, player in enumerate(sitting.lineup):
            left = any(sitting.forfeits) if in_teams else sitting.forfeits[seat]
            fields[size, seat].append((player, left, sitting.scores[seat]))
    for field in fields.values():
        order = sorted((left, -score) for _, left, score in field)
        places = [bisect_left(order, (left, -score)) + 1 for _, left, score in field]
        players, _, scores = zip(*field, strict=True)
        compared = points.results(players, places, scores, seats)
        yield from (result for result in compared if result.who not in ruled)


def by_survival(table: Sequence[Standing[int]], rounds: Sequence[Round]) -> list[Standing[int]]:
    """For a knockout: who went furthest, then their place at that table, then points."""
    reached: dict[int, tuple[int, float]] = {}
    for number, sittings in enumerate(rounds, 1):
        for sitting in sittings:
            size = len(sitting.lineup)
            unplaced = {"bye": 1, "aborted": size + 1}.get(
                sitting.outcome, knockout.places(size) + 0.5
            )
            for seat, player in enumerate(sitting.lineup):
                reached[player] = -number, sitting.places[seat] if sitting.places else unplaced
    return _ranked(table, lambda row: (reached.get(row.who, (0, 0)), row.rank))


def by_team(table: Sequence[Standing[int]], teams: Mapping[int, str]) -> list[Standing[int]]:
    """Ranks count teams, so that the runners-up are second however many won."""
    ahead: set[str] = set()
    ranks: dict[int, int] = {}
    for row in table:
        ranks.setdefault(row.rank, len(ahead) + 1)
        ahead.add(teams[row.who])
    rows = [replace(row, rank=ranks[row.rank]) for row in table]
    return sorted(rows, key=lambda row: (row.rank, teams[row.who]))


def _ranked(
    table: Sequence[Standing[int]], merit: Callable[[Standing[int]], Any]
) -> list[Standing[int]]:
    ranks: dict[Any, int] = {}
    return [
        replace(row, rank=ranks.setdefault(merit(row), number))
        for number, row in enumerate(sorted(table, key=merit), 1)
    ]
