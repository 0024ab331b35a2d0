"""What each free slot would do for one seat."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean

from games.builtin.cities.bots.hidden import unseen
from games.builtin.cities.bots.plans import Plans
from games.builtin.cities.bots.strong.parts import Outlook
from games.builtin.cities.bots.strong.taste import Learned, after, holding, outlook_of
from games.builtin.cities.rules.building import built
from games.builtin.cities.rules.city import City
from games.builtin.cities.rules.market import STACKS, Row
from games.builtin.cities.rules.moves import Take
from games.builtin.cities.rules.view import View
from games.sdk import without

Guesses = Mapping[Take, Sequence[tuple[str, ...]]]
"""For each free slot, what it holds or, if some of it lies face down, what it might hold."""

THRIFT = 0.3
"""The points that a discard must save."""
STAR = 0.7
"""The worth of going first in the next round."""
GUESSES: dict[Row, int] = {"cards": 24, "tiles": 6, "features": 12, "pieces": 12}


def guesses(view: View, rng: Random, effort: float) -> Guesses:
    found = {}
    for row, slots in view.market.items():
        stack = unseen(view, row)
        rng.shuffle(stack)
        for number, slot in enumerate(slots):
            if slot.taken_by is None:
                shown, down = tuple(filter(None, slot.items)), slot.items.count(None)
                hidden = stack if len(stack) >= down else list(STACKS[row])
                draws = min(max(round(GUESSES[row] * effort), 1), len(hidden)) if down else 1
                found[Take(row, number)] = [
                    (*shown, *(hidden[(draw * down + n) % len(hidden)] for n in range(down)))
                    for draw in range(draws)
                ]
    return found


@dataclass(frozen=True)
class Prospect:
    city: City
    outlook: Outlook
    due: tuple[Row, ...]
    """The takes that it has left this round."""

    @classmethod
    def of(cls, view: View, seat: int) -> "Prospect":
        own = view.seats[seat]
        due = tuple(row for row, takes in own.takes_left.items() for _ in range(takes))
        return cls(own.city.read(), outlook_of(view, seat), due)

    @property
    def taste(self) -> Learned:
        return Learned(self.outlook)

    @property
    def takes(self) -> int:
        """Those left in the match."""
        return sum(self.outlook.left[:4])

    @property
    def worth(self) -> float:
        """But for the rings that it has already won."""
        return self.taste.city(self.city)

    def taking(self, row: Row, items: Sequence[str]) -> "Prospect":
        """With the items placed as well as a quick look can tell."""
        then = Prospect(self.city, after(self.outlook, row), without(self.due, row))
        if row == "cards":
            return replace(then, outlook=holding(then.outlook, items[0]))
        plans = Plans(self.city, then.taste, THRIFT)
        if row != "tiles":
            return replace(then, city=plans.layout(items).city)
        lays = plans.lays(items[0])
        return replace(then, city=built(self.city, tuple(items), max(lays, key=lays.__getitem__)))

    def gains(self, guessed: Guesses, most: int = 99) -> dict[Take, list[float]]:
        """For each guess at each slot that the seat may take."""
        now, star = self.worth, STAR if self.takes > len(self.due) else 0
        return {
            take: [
                self.taking(take.row, items).worth - now + star * (take == Take("pieces", 3))
                for items in ways[: None if take.row == "cards" else most]
            ]
            for take, ways in guessed.items()
            if take.row in self.due
        }


def means(gains: Mapping[Take, Sequence[float]]) -> dict[Take, float]:
    return {take: fmean(each) for take, each in gains.items()}
