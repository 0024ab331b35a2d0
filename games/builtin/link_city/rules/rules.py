"""Version 1 of the rules, as the protocol asks for them."""

from collections.abc import Sequence
from typing import TypedDict

from games.builtin.link_city.rules import building, city, guessing, planning, setup
from games.builtin.link_city.rules.moves import (
    Bonus,
    Cone,
    Flip,
    Lift,
    Miss,
    Move,
    Pencil,
    Plan,
    Settle,
    Vote,
)
from games.builtin.link_city.rules.state import Phase, State
from games.builtin.link_city.rules.view import View, view
from games.sdk import IllegalMove, Outcome, Rules

_PHASES: dict[type[Move], tuple[Phase, ...]] = {
    Cone: ("cones",),
    Lift: ("cones",),
    Flip: ("cones", "plan"),
    Plan: ("plan",),
    Pencil: ("guess",),
    Vote: ("guess",),
    Settle: ("guess",),
    Miss: ("misses",),
    Bonus: ("bonus",),
}


class RoundTally(TypedDict):
    cones: int
    matches: int
    """How many of them were guessed right."""


class Breakdown(TypedDict):
    trees: int
    title: str
    rounds: list[RoundTally]


class LinkCity(Rules[State, Move, View, setup.Options]):
    state_type = State
    move_type = Move
    view_type = View
    breakdown_type = Breakdown
    options_type = setup.Options

    def start(self, seed: bytes, seats: int, options: setup.Options) -> State:
        return setup.start(seed, seats, options)

    def awaiting(self, state: State) -> tuple[int, ...]:
        if state.phase == "over":
            return ()
        if state.phase == "guess":
            return guessing.yet_to_vote(state) or (state.deputy,)
        return (state.deputy if state.phase == "cones" else state.mayor,)

    def legal(self, state: State, seat: int) -> Sequence[Move]:
        match state.phase if seat in self.awaiting(state) else None:
            case "cones":
                return planning.cones(state)
            case "plan":
                return [Plan(pairing) for pairing in planning.pairings(state)]
            case "guess" if guessing.yet_to_vote(state):
                return guessing.votes(state, seat)
            case "guess":
                return [Settle(state.round, pairing) for pairing in planning.pairings(state)]
            case "misses":
                return building.misses(state)
            case "bonus":
                return building.bonuses(state)
        return []

    def optional(self, state: State, seat: int) -> Sequence[Move]:
        if seat == state.mayor:
            return planning.flips(state) if state.phase in _PHASES[Flip] else []
        if state.phase == "guess":
            voted = state.guesses[seat].voted
            return guessing.votes(state, seat) if voted else guessing.pencils(state, seat)
        return planning.lifts(state) if state.phase == "cones" and seat == state.deputy else []

    def apply(self, state: State, seat: int, move: Move) -> State:
        _require_moment_and_role(state, seat, move)
        match move:
            case Cone():
                return planning.put_cone(state, move)
            case Lift():
                return planning.lift(state, move)
            case Flip():
                return planning.flip(state, move)
            case Plan():
                return planning.plan(state, move)
            case Pencil():
                return guessing.pencil(state, seat, move)
            case Vote():
                return guessing.vote(state, seat, move)
            case Settle():
                return guessing.settle(state, move)
            case Miss():
                return building.place_miss(state, move)
            case Bonus():
                return building.place_bonus(state, move)

    def ends_turn(self, state: State, seat: int, move: Move) -> bool:
        return (
            not isinstance(move, Cone | Miss) or self.apply(state, seat, move).phase != state.phase
        )

    def unnoticed(self, move: Move) -> bool:
        return isinstance(move, Flip)

    def silence(self, state: State, seat: int) -> str | None:
        if state.phase == "plan":
            return "mayor_is_planning"
        knows_more = seat == state.mayor and state.phase in ("cones", "guess")
        return "mayor_is_silent" if knows_more else None

    def view(self, state: State, seat: int | None) -> View:
        return view(state, seat)

    def open_view(self, state: State) -> View:
        # Nobody else has a secret.
        return view(state, state.mayor)

    def scores(self, state: State) -> tuple[int, ...]:
        return (city.trees(state.city),) * len(state.guesses)

    def result(self, state: State) -> tuple[Outcome, ...]:
        trees = city.trees(state.city)
        rounds = [RoundTally(cones=len(each.cones), matches=each.matches) for each in state.reveals]
        breakdown = Breakdown(trees=trees, title=city.title(trees), rounds=rounds)
        return (Outcome(trees, (), dict(breakdown)),) * len(state.guesses)


def _require_moment_and_role(state: State, seat: int, move: Move) -> None:
    if state.phase == "over":
        raise IllegalMove("match_over")
    if isinstance(move, Flip | Pencil | Vote | Settle) and move.round != state.round:
        raise IllegalMove("wrong_round", round=state.round)
    if state.phase not in _PHASES[type(move)]:
        raise IllegalMove("wrong_phase")
    if isinstance(move, Pencil | Vote):
        if seat == state.mayor:
            raise IllegalMove("mayor_cannot_guess")
    elif isinstance(move, Cone | Lift | Settle):
        if seat != state.deputy:
            raise IllegalMove("not_deputy")
    elif seat != state.mayor:
        raise IllegalMove("not_mayor")
