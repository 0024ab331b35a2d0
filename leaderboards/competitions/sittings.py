"""Fixtures as plain values, for the pure functions that pair and rank."""

from collections.abc import Iterable, Iterator, Sequence, Sized
from dataclasses import dataclass
from itertools import count

Lineup = tuple[int, ...]
"""Entrants in the order of their seats. One alone has a bye."""


@dataclass(frozen=True)
class Sitting:
    """A `Fixture` with its seats. Only one that counted has places, scores and forfeits."""

    lineup: Lineup
    status: str
    places: tuple[int, ...] = ()
    scores: tuple[int, ...] = ()
    forfeits: tuple[bool, ...] = ()
    match: str | None = None
    ruled: bool = False
    """Whether a ruling has set its places."""
    fixture: int = 0
    stage: int = 0
    number: int | None = None
    division: int = 0
    deal: int | None = None

    @property
    def bye(self) -> bool:
        return self.status == "bye"

    def forfeited(self, player: int) -> bool:
        """Whether the player left it, and no ruling has given them a place since."""
        return bool(self.forfeits) and self.forfeits[self.lineup.index(player)] and not self.ruled

    def place_of(self, player: int) -> int:
        """At a table that counted. All who forfeited are last, whenever they left."""
        if self.forfeited(player):
            return len(self.lineup)
        return self.places[self.lineup.index(player)]


Round = Sequence[Sitting]


def each(rounds: Sequence[Round]) -> Iterator[Sitting]:
    return (sitting for sittings in rounds for sitting in sittings)


def table_numbers(lineups: Iterable[Sized]) -> list[int | None]:
    """Counts a stage's tables from 1. A bye has no number."""
    numbers = count(1)
    return [next(numbers) if len(lineup) > 1 else None for lineup in lineups]
