"""From the rounds of an event to its standings."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from leaderboards.competitions import points
from leaderboards.competitions.points import Prizes, Result, Standing
from leaderboards.competitions.sittings import Round, each
from leaderboards.events import knockout


def by_deal(sittings: Round, full: Prizes, in_teams: bool) -> Iterator[Result[int]]:
    """Each against the same seat at the other tables of that size. A forfeit earns last place.

    A team is compared whole. Any other table with none to compare with is scored within itself.
    So is one whose places were set, though the others are still compared with its scores.
    """
    alike = Counter(len(sitting.lineup) for sitting in sittings if sitting.status == "counted")
    fields: dict[tuple[int, int], list[tuple[int, bool, int]]] = defaultdict(list)
    ruled: set[int] = set()
    for sitting in sittings:
        size = len(sitting.lineup)
        if sitting.status != "counted" or (alike[size] == 1 and not in_teams):
            yield from points.by_table([sitting], full)
            continue
        if sitting.ruled:
            yield from points.by_table([sitting], full)
            ruled.update(sitting.lineup)
        for seat, player in enumerate(sitting.lineup):
            left = any(sitting.forfeits) if in_teams else sitting.forfeits[seat]
            fields[size, seat].append((player, left, sitting.scores[seat]))
    for field in fields.values():
        players, forfeits, scores = zip(*field, strict=True)
        compared = points.by_score(players, scores, forfeits, full)
        yield from (result for result in compared if result.who not in ruled)


def by_survival(
    table: Sequence[Standing[int]], rounds: Sequence[Round], gone: Collection[int] = ()
) -> list[Standing[int]]:
    """For a knockout: who went furthest, then their place at that table, then points.

    In the latest round those who are `gone` come last, unless it is a final that counted.
    """
    reached: dict[int, tuple[int, bool, float]] = {}
    for number, sittings in enumerate(rounds, 1):
        undecided = number == len(rounds) and [s.status for s in sittings] != ["counted"]
        for sitting in sittings:
            size = len(sitting.lineup)
            unplaced = {"bye": 1, "aborted": size + 1}.get(
                sitting.status, knockout.places(size) + 0.5
            )
            for player in sitting.lineup:
                place = sitting.place_of(player) if sitting.places else unplaced
                reached[player] = -number, undecided and player in gone, place
    return _ranked(table, lambda row: (reached.get(row.who, (0, False, 0)), row.rank))


def unbeaten_first(
    table: Sequence[Standing[int]],
    earned: Iterable[Result[int]],
    staying: Collection[int],
    throughout: Collection[int],
) -> list[Standing[int]]:
    """Puts first one who played `throughout`, won every time, and beat all who are `staying`.

    Points alone can miss them, since byes, small tables and voided matches earn less than a win.
    They do not pass anyone whom rulings on points have treated better.
    """
    kindest = accumulate((row.adjustment for row in table), max)
    passed = {row.who for row, most in zip(table, kindest, strict=True) if row.adjustment < most}
    beaten: dict[int, set[int]] = defaultdict(set)
    lost = set()
    for result in earned:
        if result.beaten:
            beaten[result.who].update(result.beaten)
        elif result.place:
            lost.add(result.who)
    best = {
        player
        for player in beaten.keys() - lost - passed
        if player in throughout and all(p in beaten[player] for p in staying if p != player)
    }
    return _ranked(table, lambda row: (row.who not in best, row.rank))


def ever_present(
    rounds: Sequence[Round], players: Collection[int], with_each_other: bool = False
) -> set[int]:
    """Those of `players` who have turned up as often as any of them, or as often to one another."""
    sittings = (s for s in each(rounds) if s.status not in ("aborted", "playing"))
    tables = ([player for player in s.lineup if player in players] for s in sittings)
    had = Counter(player for table in tables if len(table) > with_each_other for player in table)
    most = max(had.values(), default=0)
    return {player for player, count in had.items() if count == most}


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
