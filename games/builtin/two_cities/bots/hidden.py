"""What a seat can work out about the tiles that it does not see, and a guess at the rest."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from games.builtin.two_cities.rules.moves import Move
from games.builtin.two_cities.rules.ring import steps
from games.builtin.two_cities.rules.state import Leftover, Seat, State
from games.builtin.two_cities.rules.tiles import DUPLEXES, SINGLES, Tile
from games.builtin.two_cities.rules.view import View
from games.sdk import Situation, without

Tiles = tuple[Tile, ...]


class Memory:
    """Follows each dealt hand round the table. One that this seat has held is known for good."""

    def __init__(self, view: View, seat: int) -> None:
        self.view, self.seat = view, seat
        self.turns = steps(len(view.seats))
        self._taken: dict[tuple[int, int], Tiles] = {
            (view.step, number): each.to_place for number, each in enumerate(view.seats)
        }
        for city in view.cities:
            for piece in city.pieces:
                by = piece.step, piece.seat
                self._taken[by] = (*self._taken.get(by, ()), piece.tile)
        self._left = {each.step: each.tiles for each in view.seats[seat].leftovers}
        self._left[view.step] = view.hand + (view.picked if view.phase == "pick" else ())

    @property
    def spent(self) -> bool:
        """Whether the last picks from these hands are made, so that the rest are discarded."""
        return self.view.phase == "place" and not self.turns[self.view.step].passes

    def taken(self, step: int, seat: int) -> Tiles:
        """What that seat was seen to pick on that turn."""
        return self._taken.get((step, seat), ())

    def ends(self) -> list[tuple[int, int]]:
        """The turn and seat at which each hand dealt so far was discarded from, or is now."""
        last = [step for step in range(self.view.step) if not self.turns[step].passes]
        return [
            (step, seat) for step in (*last, self.view.step) for seat in range(len(self.view.seats))
        ]

    def route(self, step: int, seat: int) -> list[tuple[int, int]]:
        """The turns and seats that a hand came by, back to its deal."""
        if self.turns[step].dealt:
            return [(step, seat)]
        giver = (seat - self.turns[step - 1].passes) % len(self.view.seats)
        return [(step, seat), *self.route(step - 1, giver)]

    def size(self, step: int) -> int:
        """Of a hand, less the picks that have been revealed."""
        unrevealed = step == self.view.step and self.view.phase == "pick"
        return self.turns[step].hand - (0 if unrevealed else 2)

    def known(self, step: int, seat: int) -> Tiles:
        """Such a hand's tiles, or none if it has not come by this seat."""
        since: Counter[Tile] = Counter()
        for turn, holder in self.route(step, seat):
            if holder == self.seat:
                return tuple((Counter(self._left.get(turn, ())) - since).elements())
            since.update(self.taken(turn, holder))
        return ()

    def unseen(self, box: Iterable[Tile]) -> list[Tile]:
        """Those that could be in the stack, or in any hand or discard that is not known."""
        seen = [*self._taken.values(), *(self.known(*end) for end in self.ends())]
        return list((Counter(box) - Counter(tile for tiles in seen for tile in tiles)).elements())

    def box(self, step: int) -> Tiles:
        return DUPLEXES if self.turns[step].round == 2 else SINGLES


def imagine(now: Situation[View, Move], rng: Random) -> State:
    """A whole state that looks to this seat just like the real one. Unseen tiles fall at random."""
    view, count = now.view, len(now.view.seats)
    memory = Memory(view, now.seat)
    stacks = {box: memory.unseen(box) for box in (SINGLES, DUPLEXES)}
    for stack in stacks.values():
        rng.shuffle(stack)

    rests: dict[tuple[int, int], Tiles] = {}
    for step, seat in memory.ends():
        stack = stacks[memory.box(step)]
        tiles = memory.known(step, seat) or tuple(stack.pop() for _ in range(memory.size(step)))
        for stop in memory.route(step, seat):
            rests[stop] = tuple(sorted(tiles))
            tiles += memory.taken(*stop)

    def seated(seat: int) -> Seat:
        hand, picked = rests[view.step, seat], view.seats[seat].to_place
        if view.phase == "pick" and view.seats[seat].has_picked:
            picked = view.picked if seat == now.seat else tuple(sorted(rng.sample(hand, 2)))
            hand = without(hand, *picked)
        leftovers = tuple(
            Leftover(step, rests[step, seat], (seat + turn.passes) % count if turn.passes else None)
            for step, turn in enumerate(memory.turns[: view.step])
        )
        return Seat(hand, picked, leftovers)

    return State(
        singles=tuple(stacks[SINGLES]),
        duplexes=tuple(stacks[DUPLEXES]),
        seats=tuple(map(seated, range(count))),
        cities=tuple(city.pieces for city in view.cities),
        step=view.step,
        revealed=view.phase == "place",
        suggestions=view.suggestions,
    )
