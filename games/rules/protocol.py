"""What a game must provide, and all that the rest of Plaza knows about one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Protocol, TypeVar

from msgspec import Meta, Struct

State = TypeVar("State")
Move = TypeVar("Move")
View = TypeVar("View", covariant=True)
Options = TypeVar("Options", contravariant=True)

FEWEST_SEATS, MOST_SEATS = 2, 7

# For the fields of moves: roomy enough for any mistake to get a reason from the rules, and small
# enough to quote in one.
Name = Annotated[str, Meta(max_length=40)]
Number = Annotated[int, Meta(ge=-9999, le=9999)]


class RulesError(Exception):
    """A reason as a code with parameters. The game's board puts it into words."""

    def __init__(self, code: str, **params: str | int) -> None:
        # Unpickling passes these arguments back in, so the parameters must not be among them.
        super().__init__(code)
        self.code = code
        self.params = params

    def __str__(self) -> str:
        return " ".join([self.code, *(f"{name}={value!r}" for name, value in self.params.items())])


class IllegalMove(RulesError):
    """The reason may draw only on what the seat that moved can see."""


class BadNotation(RulesError):
    """A position written as text could not be read."""


class BaseMove(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type"):
    """Each kind of move subclasses this with a `tag`, which is its `type` in JSON."""


class NoOptions(Struct, frozen=True, forbid_unknown_fields=True):
    """For a game in which the host has nothing to choose."""


class Outcome(Struct, frozen=True):
    """How one seat finished. Seats rank by `score`, then `tiebreaks`; higher is better."""

    score: int
    tiebreaks: tuple[int, ...]
    breakdown: dict[str, Any]
    """The rules' `breakdown_type`, as JSON."""


class Rules(Protocol[State, Move, View, Options]):
    """One version of one game. States, moves, views and options are msgspec types.

    A game subclasses this, and may leave out the methods that have a default here.
    """

    @property
    def state_type(self) -> Any: ...

    @property
    def move_type(self) -> Any: ...

    @property
    def view_type(self) -> Any: ...

    @property
    def options_type(self) -> Any:
        """What a host may choose. Every field has a default, which rated matches use."""
        return NoOptions

    @property
    def breakdown_type(self) -> Any:
        """What a seat's score is made of."""
        return dict[str, Any]

    def start(self, seed: bytes, seats: int, options: Options) -> State:
        """Draws everything that chance will decide. The state does not keep the seed."""

    def awaiting(self, state: State) -> tuple[int, ...]:
        """The seats that must move, in order. Empty exactly when the match is over."""

    def legal(self, state: State, seat: int) -> Sequence[Move]:
        """The moves that take the match forward. Empty exactly when the seat is not awaited."""

    def optional(self, state: State, seat: int) -> Sequence[Move]:
        """The moves that are allowed but not required."""
        return ()

    def apply(self, state: State, seat: int, move: Move) -> State:
        """The next state, for any legal or optional move. Raises IllegalMove for any other."""

    def ends_turn(self, state: State, seat: int, move: Move) -> bool:
        """Whether this legal move would complete a turn, and so earn time on the clock."""
        return True

    def unnoticed(self, move: Move) -> bool:
        """Whether other readers must not even learn that this move was made."""
        return False

    def silence(self, state: State, seat: int) -> str | None:
        """Why this seat may not chat just now, as a code, or None if it may."""
        return None

    def view(self, state: State, seat: int | None) -> View:
        """What a seat sees and remembers, or with None what every seat sees."""

    def open_view(self, state: State) -> View:
        """A spectator's view with every seat's secrets added. Only for the replay of a match."""
        return self.view(state, None)

    def scores(self, state: State) -> tuple[int, ...]:
        """What each seat has so far. Every seat may know it, and it ends as the result's."""

    def result(self, state: State) -> tuple[Outcome, ...]:
        """One outcome for each seat of a match that is over."""


AnyRules = Rules[Any, Any, Any, Any]


USUAL_BOT_RATINGS = {"easy": 1430, "normal": 1970, "strong": 2330}


@dataclass(frozen=True)
class Game:
    slug: str
    seats: range
    versions: Mapping[int, AnyRules]
    """Every version that a stored match may name. None is ever changed or removed."""
    luck: float | None
    """The `beta` of its ratings, or None for a co-operative game, which has none."""
    ring: bool = False
    """Whether a seat's two neighbours matter more to it than the other seats do."""
    order: int = 100
    """Pages list games by this, and then by slug."""
    bot_ratings: Mapping[str, int] = field(default_factory=USUAL_BOT_RATINGS.copy)
    """Each level's fixed rating. A change applies only to the matches that finish after it."""

    @property
    def cooperative(self) -> bool:
        return self.luck is None

    @property
    def version(self) -> int:
        return max(self.versions)

    @property
    def rules(self) -> AnyRules:
        return self.versions[self.version]
