"""What a match's rulings, oldest first, come to. Pure functions."""

from collections.abc import Sequence
from typing import NamedTuple

from leaderboards.rulings.models import Action, Ruling


class Verdict(NamedTuple):
    voided: bool = False
    places: Sequence[int] | None = None
    """None leaves the places that were earned."""


def standing(rulings: Sequence[Ruling]) -> list[Ruling]:
    undone = {ruling.undoes_id for ruling in rulings}
    return [r for r in rulings if r.action != Action.UNDO and r.pk not in undone]


def for_standings(rulings: Sequence[Ruling]) -> Verdict:
    verdict = Verdict()
    for ruling in standing(rulings):
        if ruling.action == Action.VOID or ruling.lifts_void:
            verdict = verdict._replace(voided=not ruling.lifts_void)
        if ruling.places or (ruling.action == Action.RESTORE and not ruling.lifts_void):
            verdict = verdict._replace(places=ruling.places)
    return verdict


def for_ratings(rulings: Sequence[Ruling]) -> Verdict:
    """Staff's alone, so that nobody can found a league and void their own losses."""
    return for_standings([ruling for ruling in rulings if ruling.by_staff])


def settled_by_staff(rulings: Sequence[Ruling]) -> list[Ruling]:
    """Their own rulings that stand, and those of organisers that they struck down."""
    struck = {ruling.undoes_id for ruling in rulings if ruling.by_staff}
    own = [ruling for ruling in standing(rulings) if ruling.by_staff]
    return own + [ruling for ruling in rulings if ruling.pk in struck and not ruling.by_staff]
