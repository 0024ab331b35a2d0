"""A knockout: seeded tables, of which the top half goes on to meet that of the next table."""

from collections.abc import Collection, Sequence

from leaderboards.events import seating
from leaderboards.events.sittings import Lineup, Round, Sitting


def pair(
    seeds: Sequence[int], ready: Collection[int], seats: int, rounds: Sequence[Round]
) -> list[Lineup]:
    """`seeds` has everyone who ever entered, the top seed first."""
    seed = {player: number for number, player in enumerate(seeds)}
    if not rounds:
        tables = seating.snake([player for player in seeds if player in ready], seats)
        return seating.seated([tables[number] for number in _apart(len(tables))], rounds)
    still_in = field(seeds, ready, rounds)
    resting = seating.bye(sorted(still_in, key=seed.__getitem__), seats, rounds)
    tables = seating.cut([player for player in still_in if player != resting], seats)
    if resting is not None:
        tables.insert(still_in.index(resting) // seats, (resting,))
    return seating.seated(tables, rounds)


def places(size: int) -> int:
    """How many go on from a table."""
    return (size + 1) // 2


def going_on(sitting: Sitting, seed: dict[int, int], ready: Collection[int]) -> list[int]:
    """Ties go to the higher seed, and the place of someone who has left to the next at the table.

    A voided match puts nobody out, nor does one that was restored too late to have a result.
    An aborted one, to which nobody came, puts everyone out.
    """
    if sitting.outcome in ("bye", "voided", "pending"):
        return [player for player in sitting.lineup if player in ready]
    if sitting.outcome == "aborted":
        return []
    place = dict(zip(sitting.lineup, sitting.places, strict=True))
    order = sorted(sitting.lineup, key=lambda player: (place[player], seed[player]))
    return [player for player in order if player in ready][: places(len(order))]


def decided(seeds: Sequence[int], ready: Collection[int], rounds: Sequence[Round]) -> bool:
    """After a final that counted, or with nobody left to play."""
    last, seed = rounds[-1], {player: number for number, player in enumerate(seeds)}
    if len(last) == 1 and last[0].outcome != "voided":
        return True
    return sum(len(going_on(sitting, seed, ready)) for sitting in last) < 2


def ahead(sizes: Sequence[int], seats: int) -> list[list[int]]:
    """The sizes of the tables in each round after one of these sizes, if all goes well."""
    rounds = []
    while len(sizes) > 1:
        sizes = seating.sizes(sum(map(places, sizes)), seats)
        rounds.append(list(sizes))
    return rounds


def field(seeds: Sequence[int], ready: Collection[int], rounds: Sequence[Round]) -> list[int]:
    """In the order of the bracket. A latecomer gets only a place that its table cannot fill."""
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


def _apart(tables: int) -> list[int]:
    """0 3 1 2 for four: neighbours merge, so the top seeds meet as late as can be."""
    order = [0]
    while len(order) < tables:
        order = [n for table in order for n in (table, 2 * len(order) - 1 - table)]
    return [table for table in order if table < tables]
