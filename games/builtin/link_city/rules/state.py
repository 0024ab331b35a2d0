"""Everything about a match in progress, secrets included."""

from typing import Literal

from msgspec import Struct

from games.builtin.link_city.rules.city import City
from games.builtin.link_city.rules.places import Tile
from games.sdk import Cell

ROUNDS = 6

Phase = Literal["cones", "plan", "guess", "misses", "bonus", "over"]


class Guess(Struct, frozen=True):
    """What a guesser has on each cone. Until it is a vote, it may have gaps."""

    pairing: tuple[str | None, ...] = ()
    voted: bool = False


class Reveal(Struct, frozen=True):
    """A round whose plan has been shown."""

    mayor: int
    cones: tuple[Cell, ...]
    plan: tuple[str, ...]
    guess: tuple[str, ...]
    votes: tuple[Guess, ...]

    @property
    def matches(self) -> int:
        return sum(a == b for a, b in zip(self.plan, self.guess, strict=True))

    @property
    def perfect(self) -> bool:
        return self.plan == self.guess


class State(Struct, frozen=True):
    city: City
    draws: tuple[tuple[Tile, ...], ...]
    """Four tiles for each round, whether or not the white cone comes to need the last."""
    bonuses: tuple[str, ...]
    guesses: tuple[Guess, ...]
    """One for each seat. The mayor's stays empty."""
    round: int = 1
    phase: Phase = "cones"
    cones: tuple[Cell | None, ...] = (None,) * 3
    plan: tuple[str, ...] = ()
    misses: tuple[str, ...] = ()
    reveals: tuple[Reveal, ...] = ()

    @property
    def mayor(self) -> int:
        return (self.round - 1) % len(self.guesses)

    @property
    def deputy(self) -> int:
        return self.round % len(self.guesses)

    @property
    def guessers(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.guesses)) if seat != self.mayor)

    @property
    def hand(self) -> tuple[Tile, ...]:
        return self.draws[self.round - 1][: len(self.cones)]

    @property
    def locations(self) -> tuple[str, ...]:
        """The names that are face up, sorted, so that their order tells nothing."""
        return tuple(sorted(face for face, _ in self.hand))
