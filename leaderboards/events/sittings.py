"""What pairing and ranking know of the rounds so far."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

Lineup = tuple[int, ...]
"""Entrants in the order of their seats. One alone has a bye."""

Outcome = Literal["bye", "pending", "counted", "voided", "aborted"]


@dataclass(frozen=True)
class Sitting:
    """A table or a bye. Only one that counted has places, scores and forfeits, each by seat."""

    lineup: Lineup
    outcome: Outcome
    places: tuple[int, ...] = ()
    scores: tuple[int, ...] = ()
    forfeits: tuple[bool, ...] = ()
    match: str | None = None
    ruled: bool = False
    """Whether a ruling has set its places."""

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
