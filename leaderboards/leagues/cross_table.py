"""How each side of a division has done against each other."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import permutations

from leaderboards.competitions.models import Competition
from leaderboards.competitions.sittings import Sitting
from leaderboards.leagues import divisions
from leaderboards.leagues.divisions import Division, Side


@dataclass
class Record:
    """The times that one side finished ahead of another, level and behind, and those to come."""

    ahead: int = 0
    level: int = 0
    behind: int = 0
    to_come: int = 0

    @property
    def played(self) -> int:
        return self.ahead + self.level + self.behind


def cross_table(league: Competition, division: Division) -> list[tuple[Side, list[Record | None]]]:
    """Rows and columns are in the order of the standings. A side has no record against itself."""
    leaders = [side.standing.who for side in division.sides]
    records = {pair: Record() for pair in permutations(leaders, 2)}
    for meeting in _meetings(division):
        places = {result.who: result.place or 0 for result in divisions.results(league, meeting)}
        present = {entry for sitting in meeting for entry in sitting.lineup}.intersection(leaders)
        pending = any(sitting.status == "playing" for sitting in meeting)
        for one, other in permutations(present, 2):
            record = records[one, other]
            if one in places and other in places:
                record.ahead += places[one] < places[other]
                record.level += places[one] == places[other]
                record.behind += places[one] > places[other]
            else:
                record.to_come += pending
    return [
        (side, [records.get((side.standing.who, other)) for other in leaders])
        for side in division.sides
    ]


def _meetings(division: Division) -> list[list[Sitting]]:
    """Players meet at a table, and teams over the tables of a deal."""
    meetings: dict[int | Sitting, list[Sitting]] = defaultdict(list)
    for sitting in division.sittings:
        meetings[sitting if sitting.deal is None else sitting.deal].append(sitting)
    return list(meetings.values())
