"""What a bot wants: how it values its city, and a card that it could take."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Protocol

from games.builtin.cities.bots.distance import distance
from games.builtin.cities.bots.effort import DONE, Ladder, Takes, climbed, likely, odds, rounds
from games.builtin.cities.bots.gardens import KINDS, harvest
from games.builtin.cities.bots.ladders import buildings, ladder, pieces
from games.builtin.cities.bots.site import Heights, Site
from games.builtin.cities.rules.cards import CARDS, Card
from games.builtin.cities.rules.city import City
from games.builtin.cities.rules.components import COLOURS
from games.builtin.cities.rules.market import Row, takes_a_row
from games.builtin.cities.rules.objectives import BOARDS, Objective
from games.builtin.cities.rules.reckoning import Plan
from games.builtin.cities.rules.scoring import MONUMENT_POINTS, card_points, score
from games.builtin.cities.rules.view import View

# Rough values.
TRUST = 0.7
"""The part of a card's prospects that comes true, since cards compete for the same takes."""
ON_OFFER = 0.3
"""The chance of getting a given card that lies face up."""
DISCOUNT = 0.9
"""A ring's discount for not being won yet, and for each round that it is away."""
PIECE, BUILDING, FEATURE, WILD = 0.15, 0.12, 0.06, 0.08
"""What each is worth to a card that is yet to be dealt."""


class Taste(Protocol):
    def city(self, city: City) -> float:
        """The worth of the seat, were its city to look like this at the end of the turn."""

    def card(self, city: City, card: str) -> float:
        """What that card would add."""


class PointsNow:
    """A beginner: counts today's points, and likes to see an objective's count go up."""

    def __init__(self, view: View, seat: int, row: Row | None) -> None:
        self.cards = [card.id for card in view.seats[seat].cards]
        self.rings = [(objective, vacant[0]) for objective, vacant, _ in _open_races(view, seat)]

    def city(self, city: City) -> float:
        worth = score(city, self.cards).total + city.building.bit_count() / 4
        for objective, ring in self.rings:
            done = objective.measure(city).count / objective.need
            worth += ring if done >= 1 else ring * done / 2
        return worth

    def card(self, city: City, card: str) -> float:
        return card_points(city, card)


class FinalScore:
    """The score that the seat can expect, once it has used a take from that row."""

    def __init__(self, view: View, seat: int, row: Row | None) -> None:
        own, left = view.seats[seat], _takes_left(view, seat, row)
        self.left = Takes(left["tiles"], left["features"], left["pieces"])
        self.cards_to_come = left["cards"]
        self.cards = [(CARDS[card.id], 1.0) for card in own.cards]
        if own.takes_left["cards"] and view.phase != "choose":
            self.cards += [(CARDS[card.id], ON_OFFER) for card in view.offers]
        self.races = [Race(*race, self.left) for race in _open_races(view, seat)]

    def city(self, city: City) -> float:
        site, left = Site(city), self.left
        worth = MONUMENT_POINTS * city.monument.bit_count() + self._for_later_cards(site)
        for terrain, kinds in KINDS.items():
            spaces = getattr(city, terrain)
            worth += harvest(spaces, kinds(city), site.edge & spaces, left)
        for card, chance in self.cards:
            worth += chance * self._forecast(card, site)
        for race in self.races:
            worth += race.worth(site)
        return worth

    def card(self, city: City, card: str) -> float:
        return self._forecast(CARDS[card], Site(city))

    def _forecast(self, card: Card, site: Site) -> float:
        have, steps = ladder(card.measure, site)
        return card.points * (have + TRUST * climbed(steps, self.left))

    def _for_later_cards(self, site: Site) -> float:
        """It also breaks ties in favour of building, so it never quite falls to nothing."""
        city, left = site.city, self.left
        worth = FEATURE * city.feature.bit_count() + WILD * city.wild.bit_count()
        for colour in COLOURS:
            worth += _colour(site.heights(getattr(city, colour)), left)
        return worth * (self.cards_to_come + 0.1)


@lru_cache(maxsize=8192)
def _colour(heights: Heights, left: Takes) -> float:
    def expected(counted: tuple[int, Ladder]) -> float:
        return counted[0] + TRUST * climbed(counted[1], left)

    built = expected(buildings(heights, range(1, 5), True))
    return BUILDING * built + PIECE * expected(pieces(heights))


class Race:
    """One objective that still has a ring for this seat."""

    def __init__(
        self, objective: Objective, vacant: Sequence[int], rivals: Sequence[Plan], left: Takes
    ) -> None:
        self.objective, self.vacant, self.left = objective, vacant, left
        efforts = [_distance(objective, rival) for rival in rivals]
        self.rivals = [(rounds(effort), odds(effort, left)) for effort in efforts]
        self._worths: dict[Takes, float] = {DONE: vacant[0]}

    def worth(self, site: Site) -> float:
        effort = distance(self.objective, site)
        if effort not in self._worths:
            away = rounds(effort)
            self._worths[effort] = (
                odds(effort, self.left) * DISCOUNT ** (1 + away) * self._ring(away)
            )
        return self._worths[effort]

    def _ring(self, away: float) -> float:
        """The best ring that is likely to be left after so many rounds."""
        rings: list[float] = [*self.vacant, 0]
        for theirs, chance in self.rivals:
            beaten = chance * likely(away - theirs)
            rings = [ring + beaten * (lower - ring) for ring, lower in pairwise([*rings, 0])]
        return rings[0]


@lru_cache(maxsize=1024)
def _distance(objective: Objective, plan: Plan) -> Takes:
    return distance(objective, Site(plan.read()))


def _open_races(view: View, seat: int) -> list[tuple[Objective, Sequence[int], list[Plan]]]:
    """Each objective that could still pay the seat, with its vacant rings and the rival cities."""
    races: list[tuple[Objective, Sequence[int], list[Plan]]] = []
    for objective, shown in zip(BOARDS[view.board], view.objectives, strict=True):
        vacant = view.ring_values[len(shown.rings) :]
        if vacant and seat not in shown.rings:
            rivals = [s.city for n, s in enumerate(view.seats) if n not in (seat, *shown.rings)]
            races.append((objective, vacant, rivals))
    return races


def _takes_left(view: View, seat: int, used: Row | None) -> dict[Row, int]:
    later = (view.rounds - view.round) * takes_a_row(len(view.seats))
    return {row: later + now - (row == used) for row, now in view.seats[seat].takes_left.items()}
