"""A round robin: a cyclic design, fixed at the draw and dealt over rounds."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, permutations

from leaderboards.competitions import designs
from leaderboards.competitions.sittings import Lineup, Round, Sitting, each
from leaderboards.events import seating

MOST_MATCHES = 24
"""For each player. In a field too large for that, not everyone meets."""

Plan = list[list[Lineup]]


@lru_cache(maxsize=64)
def plan(
    players: int, seats: int, rounds: int | None, ring: bool = False, in_person: bool = False
) -> Plan:
    """Rounds of tables of the numbers from 0.

    Too few `rounds` give players several tables at once, or in person as many rounds as it takes.
    """
    if players <= seats:
        table = tuple(range(players))
        turns = [turn % players for turn in range(rounds or players)]
        return [[table[turn:] + table[:turn]] for turn in turns]
    apart = _duels(players) if seats == 2 else _apart(_design(players, seats, ring))
    if rounds and rounds < len(apart) and not in_person:
        return _folded(apart, rounds)
    while rounds and len(apart) < rounds and len(fullest := max(apart, key=len)) > 1:
        at = apart.index(fullest)
        apart[at : at + 1] = fullest[::2], fullest[1::2]
    return apart


def pair(
    draw: Sequence[int],
    ready: Sequence[int],
    seats: int,
    planned: Plan,
    rounds: Sequence[Round],
    most: int | None = None,
) -> list[Lineup]:
    """The next round without those who have gone, and with those who came late.

    Those of the draw keep equal numbers of tables, of which one with no rival left is a bye.
    """
    if (replanned := _replanned(draw, ready, seats, planned, rounds, most)) is not None:
        return replanned[0] if replanned else []
    here, drawn = set(ready), set(draw)
    tables = [[draw[n] for n in row if draw[n] in here] for row in planned[len(rounds)]]
    due = sum(0 in row for rows in planned for row in rows)
    had = Counter(player for sitting in each(rounds) for player in sitting.lineup)
    late = [player for player in ready if player not in drawn and had[player] < due]
    late.sort(key=had.__getitem__)
    tables = [table for table in tables if table]
    for table in tables:
        while late and len(table) < seats:
            table.append(late.pop(0))
    if len(late) == 1 and tables and seats > 2:
        late = tables.pop() + late
    paired = [*map(tuple, tables), *(table for table in seating.cut(late, seats) if len(table) > 1)]
    return _reseated(paired, draw, planned, rounds)


def _reseated(
    tables: Sequence[Lineup], draw: Sequence[int], planned: Plan, rounds: Sequence[Round]
) -> list[Lineup]:
    """The plan shares out the seats. A table that departs from it goes by those had and to come."""
    now, *later = ([tuple(draw[n] for n in row) for row in rows] for rows in planned[len(rounds) :])
    kept = set(now)
    changed = [table for table in tables if table not in kept]
    others = [*kept.intersection(tables), *(table for rows in later for table in rows)]
    coming = [Sitting(table, "playing") for table in others]
    reseated = iter(seating.seated(changed, [*rounds, coming]))
    return [table if table in kept else next(reseated) for table in tables]


def length(
    draw: Sequence[int],
    ready: Sequence[int],
    seats: int,
    planned: Plan,
    rounds: Sequence[Round],
    most: int | None = None,
) -> int:
    """How many rounds there will be, with those that latecomers add."""
    replanned = _replanned(draw, ready, seats, planned, rounds, most)
    return len(planned) if replanned is None else len(rounds) + len(replanned)


def _replanned(
    draw: Sequence[int],
    ready: Sequence[int],
    seats: int,
    planned: Plan,
    rounds: Sequence[Round],
    most: int | None,
) -> Plan | None:
    """At two seats, the rounds to come once latecomers are to meet everyone. None keeps the plan.

    They are taken in until the plan's last round starts, so that an event cannot be kept open.
    """
    if seats > 2 or len(draw) > MOST_MATCHES:
        return None
    paired = [player for sitting in each(rounds) for player in sitting.lineup]
    hopeful = ready if len(rounds) < len(planned) else []
    members = list(dict.fromkeys([*draw, *paired, *hopeful]))[: MOST_MATCHES + 1]
    if len(members) == len(draw):
        return None
    if most and len(rounds) >= most:
        return []
    wanted = Counter(frozenset(draw[n] for n in row) for rows in planned for row in rows)
    wanted |= Counter(map(frozenset, combinations(members, 2)))
    sittings = [s for s in each(rounds) if len(s.lineup) > 1 or s.lineup[0] in draw]
    room = Counter(player for duel in wanted.elements() for player in duel)
    room.subtract(player for sitting in sittings for player in sitting.lineup)
    unmet = wanted - Counter(frozenset(sitting.lineup) for sitting in sittings)
    duels: list[Lineup] = []
    # One who left and came back has most room, and gets no rival who has had a bye instead.
    for duel in sorted(unmet.elements(), key=lambda d: max(room[p] * (p in draw) for p in d)):
        if all(player in ready and room[player] > 0 for player in duel):
            room.subtract(duel)
            duels.append(tuple(sorted(duel)))
    coming = _busiest_first(duels)
    if most and len(coming) > most - len(rounds):
        coming = _folded(coming, most - len(rounds))
    for player in draw:
        for _ in range(room[player] if player in ready else 0):
            coming = coming or [[]]
            free = (tables for tables in coming if all(player not in t for t in tables))
            next(free, coming[-1]).append((player,))
    return [seating.seated(tables, rounds) for tables in coming[:1]] + coming[1:]


def _busiest_first(duels: Sequence[Lineup]) -> Plan:
    """Rounds of one match each, in which those with most still to play are seated first."""
    rounds: Plan = []
    waiting = list(duels)
    while waiting:
        load = Counter(player for duel in waiting for player in duel)
        waiting.sort(key=lambda duel: sorted((load[p] for p in duel), reverse=True), reverse=True)
        rounds.append(_apart(waiting)[0])
        for duel in rounds[-1]:
            waiting.remove(duel)
    return rounds


def _folded(apart: Plan, rounds: int) -> Plan:
    return [[t for part in apart[first::rounds] for t in part] for first in range(rounds)]


def _design(players: int, seats: int, ring: bool) -> list[Lineup]:
    """One base row where that can bring everyone together, and otherwise as many as it takes."""
    rows = [designs.base_row(players, seats, ring)] if players <= seats * (seats - 1) + 1 else []
    while len(rows) < MOST_MATCHES // seats:
        met = {(a - b) % players for row in rows for a, b in permutations(row, 2)}
        if not (unmet := set(range(1, players)) - met):
            break
        rows.append(_row_for(unmet, players, seats))
    return [tuple((b + k) % players for b in row) for row in rows for k in range(players)]


def _row_for(unmet: set[int], players: int, seats: int) -> Lineup:
    """Two players meet when the gap between their numbers is one of the row's."""
    row = [0]

    def gaps(new: int) -> set[int]:
        return unmet & {gap % players for old in row for gap in (new - old, old - new)}

    while len(row) < seats:
        new = max((n for n in range(players) if n not in row), key=lambda n: len(gaps(n)))
        unmet = unmet - gaps(new)
        row.append(new)
    return tuple(row)


def _apart(tables: Sequence[Lineup]) -> Plan:
    """Each table goes in the first round in which all of its players are free."""
    rounds: list[tuple[set[int], list[Lineup]]] = []
    for table in tables:
        if not (free := next((r for r in rounds if r[0].isdisjoint(table)), None)):
            rounds.append(free := (set(), []))
        free[0].update(table)
        free[1].append(table)
    return [rows for _, rows in rounds]


def _duels(players: int) -> Plan:
    """The circle method. In an odd field each sits out once, and in an even one meets the last."""
    circle = players - 1 + players % 2
    rounds = []
    for turn in range(circle if circle <= MOST_MATCHES + 1 else MOST_MATCHES):
        steps = range(1, circle // 2 + 1)
        pairs: list[Lineup] = [((turn + s) % circle, (turn - s) % circle) for s in steps]
        if circle < players:
            pairs.insert(0, (turn, circle) if turn % 2 else (circle, turn))
        rounds.append([pair[::-1] if n % 2 else pair for n, pair in enumerate(pairs)])
    return rounds
