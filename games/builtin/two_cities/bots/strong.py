"""The bot that searches, and its opinion of a position."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from games.builtin.two_cities.bots.conventions import ghosts, only_waits, place_politely
from games.builtin.two_cities.rules.moves import Move, Place
from games.builtin.two_cities.rules.view import View
from games.sdk import Appraisal, Situation

WORD_KEPT = 0.3
"""The points that it will give up to build where it said that it would. No two searches agree."""
JUDGES_EFFORT = 3


def strong(now: Situation[View, Move], rng: Random) -> Move | None:
    if len(now.legal) == 1 and not now.optional:
        return now.legal[0]
    if only_waits(now):
        return None
    suggested = [*ghosts(now, own=True), *ghosts(now, own=False)]
    appraisals = _appraise(now, rng, suggested, every=False)
    if now.view.phase == "pick":
        best: Move = appraisals[0].move
        return best
    worth: dict[Place, float] = {a.move: a.value for a in appraisals}
    return place_politely(now, worth, loyalty=WORD_KEPT)


def judge(now: Situation[View, Move], rng: Random, move: Move | None) -> Sequence[Appraisal]:
    """The best move's value is the seat's expected score. Others' are less by what they cost."""
    if len(now.legal) < 2:
        return []
    thorough = replace(now, effort=now.effort * JUDGES_EFFORT)
    return _appraise(thorough, rng, [] if move is None else [move], every=True)


def _appraise(
    now: Situation[View, Move], rng: Random, kept: Sequence[Move], every: bool
) -> list[Appraisal]:
    # Only a process that thinks should pay for NumPy and the tables.
    from games.builtin.two_cities.bots.search.heats import appraise

    return appraise(now, rng, kept, every)
