"""A knockout: seeded tables, of which the top half goes on.

Everyone holds a *line* of the bracket, at first that of their seed. Those who go on from a table
take its best lines, and each round is seated by line, so the bracket is fixed at the draw.
"""

from collections import Counter
from collections.abc import Collection, Sequence

from leaderboards.competitions.sittings import Lineup, Round, Sitting, each
from leaderboards.events import seating


def pair(
    seeds: Sequence[int], ready: Collection[int], seats: int, rounds: Sequence[Round]
) -> list[Lineup]:
    """`seeds` has everyone who ever entered, the top seed first."""
    still_in = field(seeds, ready, rounds) if rounds else [p for p in seeds if p in ready]
    return seating.seated(_tables(seeds, still_in, seats, rounds), rounds)


def forecast(seeds: Sequence[int], seats: int, rounds: Sequence[Round]) -> list[list[Lineup]]:
    """The rounds to come, in which any player stands for whoever will hold their line."""
    seed = {player: number for number, player in enumerate(seeds)}
    rounds = list(rounds)
    coming = []
    while len(rounds[-1]) > 1:
        finishers = [(_finishers(s, seed), places(len(s.lineup))) for s in rounds[-1]]
        still_in = [player for order, count in finishers for player in order[:count]]
        coming.append(_tables(seeds, still_in, seats, rounds))
        rounds.append([Sitting(t, "playing" if len(t) > 1 else "bye") for t in coming[-1]])
    return coming


def places(size: int) -> int:
    """How many go on from a table."""
    return (size + 1) // 2


def going_on(sitting: Sitting, seed: dict[int, int], ready: Collection[int]) -> list[int]:
    """Ties go to the higher seed, and the place of someone who has left to the next at the table.

    A voided match puts nobody out, nor does one that was restored too late to have a result.
    An aborted one, to which nobody came, puts everyone out.
    """
    if sitting.status in ("bye", "voided", "playing"):
        return [player for player in sitting.lineup if player in ready]
    if sitting.status == "aborted":
        return []
    order = _finishers(sitting, seed)
    return [player for player in order if player in ready][: places(len(order))]


def decided(seeds: Sequence[int], ready: Collection[int], rounds: Sequence[Round]) -> bool:
    """Whether the final counted, or nobody is left to play. Nobody wins by a voided match."""
    last, seed = rounds[-1], {player: number for number, player in enumerate(seeds)}
    if len(last) == 1 and last[0].status != "voided":
        return True
    through = [sitting for sitting in last for _ in going_on(sitting, seed, ready)]
    return len(through) < 2 and all(sitting.status != "voided" for sitting in through)


def ahead(sizes: Sequence[int], seats: int) -> list[list[int]]:
    """The sizes of the tables in each round after one of these sizes, if all goes well."""
    rounds = []
    while len(sizes) > 1:
        sizes = seating.sizes(sum(map(places, sizes)), seats)
        rounds.append(list(sizes))
    return rounds


def length(players: int, seats: int) -> int:
    """How many rounds so many take, if all goes well."""
    return 1 + len(ahead(seating.sizes(players, seats), seats)) if players else 0


def field(seeds: Sequence[int], ready: Collection[int], rounds: Sequence[Round]) -> list[int]:
    """Who plays the next round. A latecomer gets only a place that its table cannot fill."""
    seed = {player: number for number, player in enumerate(seeds)}
    played = {player for sittings in rounds for sitting in sittings for player in sitting.lineup}
    reserves = [player for player in seeds if player in ready and player not in played]
    still_in = []
    for sitting in rounds[-1]:
        through = going_on(sitting, seed, ready)
        while reserves and len(through) < places(len(sitting.lineup)):
            through.append(reserves.pop(0))
        still_in += through
    return still_in


def _finishers(sitting: Sitting, seed: dict[int, int]) -> list[int]:
    """A table's entries by place, with a later forfeit ahead of an earlier, then by seed."""
    place = dict(zip(sitting.lineup, sitting.places, strict=False))
    return sorted(sitting.lineup, key=lambda player: (place.get(player, 0), seed[player]))


def _tables(
    seeds: Sequence[int], still_in: Collection[int], seats: int, rounds: Sequence[Round]
) -> list[Lineup]:
    """The best lines are dealt to different tables, so the top two can meet only in the final."""
    line, byes = _lines(seeds, still_in, rounds)
    players = sorted(still_in, key=line.__getitem__)
    tables: list[Lineup] = []
    if 1 in seating.sizes(len(players), seats):
        # Only the top half: a bye for the last of three would pit the other two against each other.
        resting = min(players[: places(len(players))], key=lambda player: byes[line[player]])
        players.remove(resting)
        tables.append((resting,))
    tables = sorted(tables + seating.snake(players, seats), key=lambda table: line[table[0]])
    return [tables[number] for number in _apart(len(tables))]


def _lines(
    seeds: Sequence[int], still_in: Collection[int], rounds: Sequence[Round]
) -> tuple[dict[int, int], Counter[int]]:
    """The line that each player holds now, and how many byes each line has had."""
    seed = {player: number for number, player in enumerate(seeds)}
    line, byes = dict(seed), Counter[int]()
    for number, sittings in enumerate(rounds, 1):
        went_on = {*still_in, *(player for s in each(rounds[number:]) for player in s.lineup)}
        for sitting in sittings:
            held = sorted(line[player] for player in sitting.lineup)
            byes[held[0]] += sitting.bye
            order = _finishers(sitting, seed if sitting.places else line)
            line.update(zip(sorted(order, key=lambda p: p not in went_on), held, strict=True))
    return line, byes


def _apart(tables: int) -> list[int]:
    """0 3 1 2 for four: the order in which neighbours merge."""
    order = [0]
    while len(order) < tables:
        order = [n for table in order for n in (table, 2 * len(order) - 1 - table)]
    return [table for table in order if table < tables]
