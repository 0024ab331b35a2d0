"""Bots from outside the game's package, named as `module:function`."""

import inspect
import pkgutil
import random
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from random import Random
from typing import Any

import msgspec

from games.arena.errors import ArenaError
from games.bots.protocol import Situation
from games.rules.protocol import IllegalMove
from games.rules.registry import GAMES


def is_outside(name: str) -> bool:
    return ":" in name


def load(name: str) -> Callable[..., Any]:
    try:
        with redirect_stdout(sys.stderr):
            found: Callable[..., Any] = pkgutil.resolve_name(name)
    except (Exception, SystemExit) as error:
        raise ArenaError(f"{name} cannot be loaded. {type(error).__name__}: {error}") from None
    if not (_takes(found, 1) or _takes(found, 2)):
        raise ArenaError(
            f"{name} must be a function of an envelope, or of a Situation and a Random."
        )
    return found


def _takes(function: Any, count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except (TypeError, ValueError):
        return False
    return True


def _is_of_envelope(function: Any) -> bool:
    """`choose(match, depth=2)` is, but not a wrapper of `*args`."""
    return _takes(function, 1) and not _takes(function, 99)


def seat(game: str, names: Sequence[str], seed: str) -> dict[int, "OutsideBot"]:
    """The outside bots of a match, by seat."""
    bots = {n: OutsideBot(game, names, n, seed) for n, name in enumerate(names) if is_outside(name)}
    if bots:
        random.seed(seed)  # So that a match repeats, though a bot draws from the module.
    return bots


class OutsideBot:
    """One seat of one match. Its faults stop the contest, with their cause."""

    def __init__(self, game: str, names: Sequence[str], seat: int, seed: str) -> None:
        self.game, self.names, self.name, self.seed = game, names, names[seat], seed
        self.function, self.turn = load(self.name), 0
        self.takes_envelope = _is_of_envelope(self.function)

    def arguments(
        self, now: Situation[Any, Any], chance: Random, awaiting: Sequence[int]
    ) -> tuple[Any, ...]:
        return (self._envelope(now, awaiting),) if self.takes_envelope else (now, chance)

    def __call__(self, *arguments: Any) -> Any:
        try:
            with redirect_stdout(sys.stderr):  # Standard output is for the report.
                move = self.function(*arguments)
        except (Exception, SystemExit) as error:
            its_own = error.__traceback__ and error.__traceback__.tb_next
            trace = "".join(traceback.format_exception(type(error), error, its_own))
            raise ArenaError(f"{self.name} failed in match {self.seed}.\n{trace}") from None
        if move is None and self.takes_envelope:
            raise ArenaError(f"{self.name} returned no move in match {self.seed}.")
        return move

    def apply(self, state: Any, seat: int, move: Any) -> Any:
        rules = GAMES[self.game].rules
        self.turn += 1
        try:
            chosen = msgspec.convert(msgspec.to_builtins(move), rules.move_type)
            return rules.apply(state, seat, chosen)
        except (TypeError, msgspec.ValidationError, IllegalMove) as error:
            played = f"{self.name} played {move!r:.200} in match {self.seed}"
            raise ArenaError(f"{played}, which is not allowed: {error}") from None

    def _envelope(self, now: Situation[Any, Any], awaiting: Sequence[int]) -> Any:
        """What the API would send this seat, in a match with no clock."""
        unset = {"forfeit": None, "stand_in": False, "away": False, "score": None, "place": None}
        seats = [
            {"seat": n, "player": name, "bot": None if own else name, "bot_account": own, **unset}
            for n, name in enumerate(self.names)
            for own in [is_outside(name)]
        ]
        envelope = {
            "type": "view",
            "id": self.seed,
            "game": self.game,
            "status": "playing",
            "seq": self.turn,
            "seat": now.seat,
            "awaiting": awaiting,
            "turn": self.turn,
            "view": now.view,
            "legal": now.legal,
            "optional": now.optional,
            "seat_count": len(seats),
            "seats": seats,
            **dict.fromkeys(("paused", "may_return", "sealed", "voided"), False),
            **dict.fromkeys(("clocks", "rematch", "silence", "ending")),
        }
        return msgspec.json.decode(msgspec.json.encode(envelope))
