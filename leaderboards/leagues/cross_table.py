"""How each side of a division has done against each other."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import permutations

from games.models import UNFINISHED
from leaderboards.competitions.models import Competition, Fixture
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
        earned = {result.who: result.points for result in divisions.results(league, meeting)}
        present = {entry for fixture in meeting for entry in fixture.lineup}.intersection(leaders)
        pending = any(_pending(fixture) for fixture in meeting)
        for one, other in permutations(present, 2):
            record = records[one, other]
            if one in earned and other in earned:
                record.ahead += earned[one] > earned[other]
                record.level += earned[one] == earned[other]
                record.behind += earned[one] < earned[other]
            else:
                record.to_come += pending
    return [
        (side, [records.get((side.standing.who, other)) for other in leaders])
        for side in division.sides
    ]


def _meetings(division: Division) -> list[list[Fixture]]:
    """Players meet at a table, and teams over the tables of a deal."""
    meetings: dict[int | Fixture, list[Fixture]] = defaultdict(list)
    for fixture in division.fixtures:
        meetings[(fixture.match and fixture.match.deal_id) or fixture].append(fixture)
    return list(meetings.values())


def _pending(fixture: Fixture) -> bool:
    match = fixture.match
    return match is not None and not match.voided and (match.status in UNFINISHED or match.sealed)
