"""The strong bot's move, and what it makes of the others."""

from math import hypot
from random import Random

from games.builtin.cities.bots.plans import Plans
from games.builtin.cities.bots.strong.prospects import THRIFT, Prospect
from games.builtin.cities.bots.strong.search import Search
from games.builtin.cities.rules.moves import Choose, Discard, End, Move, Place, Take
from games.builtin.cities.rules.placing import with_item, with_tile
from games.builtin.cities.rules.spaces import at, cell
from games.builtin.cities.rules.view import View
from games.sdk import Appraisal, Situation, without

BREADTH = 6
"""How many ways to place a batch it keeps in mind."""
DOUBT = 1.0
"""An allowance for the evaluation's own error, in points, on the difference between two moves."""


def play(now: Situation[View, Move], rng: Random) -> Move:
    view = now.view
    if End() in now.legal:
        return End()
    if len(now.legal) == 1:
        return now.legal[0]
    if view.phase == "take":
        take: Take = Search(view, now.seat, rng, now.effort).appraise()[0].move
        return take
    if view.current and view.current.row != "tiles":
        steps = _plans(now).layout(view.held, _breadth(now)).steps
        item, space = next((step for step in steps if step[1]), steps[0])
        return Place(item, *cell(space)) if space else Discard(item)
    worths = _worths(now)
    return max(worths, key=worths.__getitem__)


def judge(now: Situation[View, Move], rng: Random, wanted: Move | None) -> list[Appraisal]:
    """A take's value also counts, in part, what it leaves to the rivals."""
    if len(now.legal) < 2 or End() in now.legal:
        return []
    own = Prospect.of(now.view, now.seat)
    rings, takes = now.view.seats[now.seat].score.rings, own.takes
    if now.view.phase == "take":
        search = Search(now.view, now.seat, rng, now.effort)
        found = search.appraise(wanted if isinstance(wanted, Take) else None)
        rings_and_city, takes = rings + own.worth, takes - 1
        found = [Appraisal(a.move, rings_and_city + a.value, a.error) for a in found]
    else:
        found = [Appraisal(move, rings + worth, 0) for move, worth in _worths(now).items()]
        found.sort(key=lambda appraisal: -appraisal.value)
    # After a seat's last take, its score is counted and not estimated.
    doubt = DOUBT if takes else 0
    return [found[0], *(Appraisal(a.move, a.value, hypot(a.error, doubt)) for a in found[1:])]


def _worths(now: Situation[View, Move]) -> dict[Move, float]:
    """Of each legal move, with the rest of the hand placed as well as it can be."""
    plans, held = _plans(now), now.view.held
    if now.view.current and now.view.current.row == "tiles":
        return dict(plans.lays(held[0]).items())
    worths: dict[Move, float] = {}
    for move in now.legal:
        if isinstance(move, Choose):
            worths[move] = plans.worth(with_tile(plans.city, move.tile, 0, 0))
        elif isinstance(move, Place | Discard):
            city, cost = plans.city, THRIFT
            if isinstance(move, Place):
                city, cost = with_item(city, move.item, at(move.x, move.y)), 0
            rest = Plans(city, plans.taste, THRIFT)
            worths[move] = rest.value(rest.layout(without(held, move.item), _breadth(now))) - cost
    return worths


def _plans(now: Situation[View, Move]) -> Plans:
    own = Prospect.of(now.view, now.seat)
    return Plans(own.city, own.taste, THRIFT)


def _breadth(now: Situation[View, Move]) -> int:
    return max(round(BREADTH * now.effort), 1)
