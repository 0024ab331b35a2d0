"""What one reader sees. It is built up from what they may know, never cut down from the state."""

from collections import Counter
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.builtin.cities.rules import building, reckoning
from games.builtin.cities.rules.city import City
from games.builtin.cities.rules.components import Tile
from games.builtin.cities.rules.draft import takers, takes_left
from games.builtin.cities.rules.ending import discards, ring_on_offer, touched
from games.builtin.cities.rules.market import LAYOUT, STACKS, Row
from games.builtin.cities.rules.moves import Lay, Place
from games.builtin.cities.rules.objectives import BOARDS, ring_values
from games.builtin.cities.rules.reckoning import AreaWorth, CardWorth, Plan, Progress
from games.builtin.cities.rules.scoring import Score, score
from games.builtin.cities.rules.state import State, Work
from games.sdk import Cell, once_a_state

LOGGED_TURNS = 32
_BOX = {row: dict(Counter(stack)) for row, stack in STACKS.items()}


class SlotView(Struct, frozen=True):
    items: tuple[str | None, ...]
    """Null for each that lies face down."""
    taken_by: int | None


class ObjectiveView(Struct, frozen=True):
    id: str
    need: int
    rings: tuple[int, ...]
    """The seats that have reached it, in order. They earn `ring_values` in that order."""


class SeatView(Struct, frozen=True):
    city: Plan
    score: Score
    cards: tuple[CardWorth, ...]
    areas: tuple[AreaWorth, ...]
    progress: tuple[Progress, ...]
    rings: tuple[int, ...]
    """The points that each objective has paid."""
    takes_left: dict[Row, int]


class TurnView(Struct, frozen=True):
    number: int
    round: int
    seat: int
    row: Row
    slot: int
    items: tuple[str, ...]
    cells: tuple[Cell, ...]
    discarded: tuple[str, ...]
    reached: tuple[int, ...]


class Preview(Struct, frozen=True):
    """What a placement would do: to the total, with rings, and to each objective's count."""

    move: Lay | Place
    gain: int
    progress: tuple[int, ...]


class View(Struct, frozen=True):
    phase: Literal["choose", "take", "place", "over"]
    board: str
    round: int
    rounds: int
    active: int | None
    star: int
    starting_tiles: tuple[Tile, ...]
    market: dict[Row, tuple[SlotView, ...]]
    objectives: tuple[ObjectiveView, ...]
    ring_values: tuple[int, ...]
    seats: tuple[SeatView, ...]
    held: tuple[str, ...]
    """What the active seat has taken and not yet placed."""
    current: TurnView | None
    """The active seat's turn so far, once it has taken a slot."""
    log: tuple[TurnView, ...]
    """The latest turns that have ended, oldest first."""
    offers: tuple[CardWorth, ...]
    """What each free card that lies face up would score in the reader's city."""
    previews: tuple[Preview, ...]
    """For each placement that the reader can make."""
    unseen: dict[Row, dict[str, int]]
    """How many of each item have never been shown: to come, face down, or set aside unseen."""


def view(state: State, reader: int | None) -> View:
    public, work = _public(state), state.work
    if reader is None:
        return public
    free = [card for slot in public.market["cards"] if slot.taken_by is None for card in slot.items]
    return replace(
        public,
        offers=tuple(reckoning.card_worth(state.seats[reader].city, c) for c in free if c),
        previews=_previews(state, reader, work) if work and reader == public.active else (),
    )


@once_a_state
def _public(state: State) -> View:
    work, active = state.work, state.active
    return View(
        phase=_phase(state),
        board=state.board,
        round=min(state.round + 1, len(state.markets)),
        rounds=len(state.markets),
        active=active,
        star=state.star,
        starting_tiles=state.starting_tiles,
        market=_market(state),
        objectives=tuple(
            ObjectiveView(objective.id, objective.need, rings)
            for objective, rings in zip(BOARDS[state.board], state.rings, strict=True)
        ),
        ring_values=ring_values(len(state.seats)),
        seats=tuple(_seat(state, seat) for seat in range(len(state.seats))),
        held=work.held if work else (),
        current=_current(state, active, work) if work and active is not None else None,
        log=_log(state),
        offers=(),
        previews=(),
        unseen=_unseen(state),
    )


def open_view(state: State) -> View:
    public = view(state, None)
    market = {
        row: tuple(
            replace(slot, items=state.markets[state.round][row][number])
            for number, slot in enumerate(slots)
        )
        for row, slots in public.market.items()
    }
    return replace(public, market=market)


def totals(state: State) -> tuple[int, ...]:
    return tuple(
        _score(own.city, own.cards, sum(state.ring_points(seat))).total
        for seat, own in enumerate(state.seats)
    )


def _phase(state: State) -> Literal["choose", "take", "place", "over"]:
    if state.over:
        return "over"
    return "choose" if state.starting_tiles else "place" if state.work else "take"


def _market(state: State) -> dict[Row, tuple[SlotView, ...]]:
    if state.over:
        return dict.fromkeys(LAYOUT, ())
    taken = takers(state)

    def slot(row: Row, number: int) -> SlotView:
        items, (up, down) = state.markets[state.round][row][number], LAYOUT[row][number]
        taker = taken.get((row, number))
        return SlotView(items[:up] + (None,) * down if taker is None else items, taker)

    return {row: tuple(slot(row, n) for n in range(len(slots))) for row, slots in LAYOUT.items()}


def _unseen(state: State) -> dict[Row, dict[str, int]]:
    length = state.round_length
    taken = {(number // length, turn.row, turn.slot) for number, turn in enumerate(state.turns)}
    if state.work:
        taken.add((state.round, state.work.row, state.work.slot))
    unseen = {row: dict(box) for row, box in _BOX.items()}
    for number, market in enumerate(state.markets[: state.round + 1]):
        for row, left in unseen.items():
            for slot, (items, (up, _)) in enumerate(zip(market[row], LAYOUT[row], strict=True)):
                for item in items if (number, row, slot) in taken else items[:up]:
                    left[item] -= 1
    return {row: {item: n for item, n in left.items() if n > 0} for row, left in unseen.items()}


def _seat(state: State, seat: int) -> SeatView:
    own, rings = state.seats[seat], state.ring_points(seat)
    return SeatView(
        city=reckoning.plan(own.city),
        score=_score(own.city, own.cards, sum(rings)),
        cards=tuple(reckoning.card_worth(own.city, card) for card in own.cards),
        areas=reckoning.area_worths(own.city),
        progress=reckoning.progress(own.city, state.board),
        rings=rings,
        takes_left=takes_left(state, seat),
    )


@lru_cache(maxsize=1024)
def _score(city: City, cards: tuple[str, ...], rings: int) -> Score:
    return score(city, cards, rings)


def _current(state: State, seat: int, work: Work) -> TurnView:
    items = state.markets[state.round][work.row][work.slot]
    taken = (len(state.turns), state.round + 1, seat, work.row, work.slot, items)
    return TurnView(*taken, touched(work), discards(work), ())


def _log(state: State) -> tuple[TurnView, ...]:
    length, entries = state.round_length, []
    for number in range(len(state.turns))[-LOGGED_TURNS:]:
        turn, played_in = state.turns[number], number // length
        items = state.markets[played_in][turn.row][turn.slot]
        taken = (number, played_in + 1, turn.seat, turn.row, turn.slot, items)
        entries.append(TurnView(*taken, turn.cells, turn.discarded, turn.reached))
    return tuple(entries)


def _previews(state: State, seat: int, work: Work) -> tuple[Preview, ...]:
    own, objectives = state.seats[seat], BOARDS[state.board]
    rings = [ring_on_offer(state, seat, number) for number in range(len(objectives))]

    def reckon(city: City) -> tuple[int, tuple[int, ...]]:
        counts = tuple([objective.measure(city).count for objective in objectives])
        due = zip(rings, counts, objectives, strict=True)
        earned = sum(ring for ring, count, objective in due if count >= objective.need)
        return score(city, own.cards, earned).total, counts

    now, _ = reckon(own.city)
    previews = []
    for move in building.placements(own.city, work):
        total, counts = reckon(building.built(own.city, work.held, move))
        previews.append(Preview(move, total - now, counts))
    return tuple(previews)
