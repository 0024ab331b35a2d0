"""What the networks make of a seat's city, given the rest of the table."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import astuple

from games.builtin.cities.bots.distance import distance
from games.builtin.cities.bots.effort import Takes, odds
from games.builtin.cities.bots.site import Site
from games.builtin.cities.bots.strong import bits
from games.builtin.cities.bots.strong.goals import GOALS, OBJECTIVES, signs
from games.builtin.cities.bots.strong.network import to_come, together
from games.builtin.cities.bots.strong.parts import (
    RACES,
    Fours,
    Outlook,
    Part,
    Race,
    Supply,
    demand,
    describe,
    settled,
)
from games.builtin.cities.rules import spaces
from games.builtin.cities.rules.cards import CARDS
from games.builtin.cities.rules.city import City
from games.builtin.cities.rules.components import COLOURS, FEATURES_OF, LOTS
from games.builtin.cities.rules.market import LAYOUT, Row, takes_a_row
from games.builtin.cities.rules.view import View

FLAGS = {card: 1 << number for number, card in enumerate(CARDS)}
LIKELIEST = 0.95
"""The most that a ring counts for until it is won."""


class Learned:
    """The score that a seat can expect, but for the rings that it has already won."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook

    def city(self, city: City) -> float:
        return worth(city, self.outlook)

    def card(self, city: City, card: str) -> float:
        return worth(city, holding(self.outlook, card)) - self.city(city)


@lru_cache(maxsize=8192)
def worth(city: City, outlook: Outlook) -> float:
    points, parts = describe(packed(city), outlook)
    if not any(outlook.left[:4]):
        return points
    races = zip(outlook.races, parts[-RACES:], strict=True)
    hopes = [_hope(city, outlook, race, part) for race, part in races]
    return points + together(parts[:-RACES]) + sum(hopes)


def _hope(city: City, outlook: Outlook, race: Race, part: Part) -> float:
    """In a city unlike any that it has met, a network may prize a ring's chance above the ring."""
    without_it = to_come(settled(part))
    chance = min(to_come(part) - without_it, LIKELIEST * race.ring)
    left = Takes(*outlook.left[1:4])
    if chance > 0 and not all(left) and not odds(distance(OBJECTIVES[race.goal], Site(city)), left):
        return without_it
    return without_it + chance


def outlook_of(view: View, seat: int) -> Outlook:
    """With the offers of the rows that it has yet to take from, but not of one now in hand."""
    due, seats = view.seats[seat].takes_left, len(view.seats)
    later = (view.rounds - view.round) * takes_a_row(seats)
    cards, tiles, features, pieces = (later + due[row] for row in LAYOUT)

    def offers(row: Row) -> list[list[str]]:
        if not due[row] or (view.current and (view.current.seat, view.current.row) == (seat, row)):
            return []
        free = [slot.items for slot in view.market[row] if slot.taken_by is None]
        return [[item for item in items if item] for items in free]

    batches, faces = offers("pieces"), [tile for slot in offers("tiles") for tile in slot]
    water, park, *lots = (max((f.count(x) for f in faces), default=0) for x in ("w", "p", *LOTS))
    layers = {City.__struct_fields__.index(item) for slot in offers("features") for item in slot}
    return Outlook(
        left=(cards, tiles, features, pieces, seats),
        choices=_four(len(offers(row)) for row in LAYOUT),
        held=sum({FLAGS[card.id] for card in view.seats[seat].cards}),
        offered=sum({FLAGS[card] for slot in offers("cards") for card in slot}),
        unseen=sum(FLAGS[card] for card in view.unseen["cards"]) if cards else 0,
        pieces=_four(max((slot.count(c) for slot in batches), default=0) for c in COLOURS),
        grounds=(water, park, *_four(lots)),
        features=sum(1 << layer for layer in layers),
        supply=_supply(view, seat),
        races=(_race(view, seat, 0), _race(view, seat, 1), _race(view, seat, 2)),
    )


def _supply(view: View, seat: int) -> Supply:
    features, tiles = view.unseen["features"], view.unseen["tiles"]
    pieces = [view.unseen["pieces"].get(colour, 0) for colour in COLOURS]
    lots = ["".join(tiles).count(letter) for letter in LOTS]
    rivals = {card.id for n, other in enumerate(view.seats) if n != seat for card in other.cards}
    return Supply(
        pieces=_four(count - sum(pieces) // 4 for count in pieces),
        lots=_four(count - sum(lots) // 4 for count in lots),
        demand=demand(sum(FLAGS[card] for card in rivals)),
        park=_four(features.get(kind, 0) for kind in FEATURES_OF["park"]),
        water=_four(features.get(kind, 0) for kind in FEATURES_OF["water"]),
        monuments=features.get("monument", 0),
        wilds=features.get("wild", 0),
    )


def _four(counts: Iterable[int]) -> Fours:
    a, b, c, d = counts
    return a, b, c, d


def after(outlook: Outlook, row: Row) -> Outlook:
    """Once the seat has taken from that row, its other offers no longer count."""
    cards, tiles, features, pieces = (
        left - (name == row) for name, left in zip(LAYOUT, outlook.left, strict=False)
    )
    return outlook._replace(
        left=(cards, tiles, features, pieces, outlook.left[4]),
        choices=_four(n * (name != row) for name, n in zip(LAYOUT, outlook.choices, strict=True)),
        offered=0 if row == "cards" else outlook.offered,
        unseen=outlook.unseen if cards else 0,
        pieces=(0, 0, 0, 0) if row == "pieces" else outlook.pieces,
        grounds=(0, 0, 0, 0, 0, 0) if row == "tiles" else outlook.grounds,
        features=0 if row == "features" else outlook.features,
    )


def holding(outlook: Outlook, card: str) -> Outlook:
    return outlook._replace(held=outlook.held | FLAGS[card], unseen=outlook.unseen & ~FLAGS[card])


def packed(city: City) -> bits.Layers:
    corner = _corner(city.tiled)
    return tuple([layer and _narrowed(layer >> corner) for layer in astuple(city)])


@lru_cache(maxsize=1024)
def _corner(tiled: spaces.Spaces) -> int:
    if not tiled:
        return 0
    columns, rows = spaces.bounds(tiled)
    return spaces.at(columns.start, rows.start).bit_length() - 1


@lru_cache(maxsize=16384)
def _narrowed(layer: spaces.Spaces) -> int:
    return sum((layer >> spaces.DOWN * y & bits.ROW) << bits.DOWN * y for y in range(bits.SIDE))


def _race(view: View, seat: int, number: int) -> Race:
    shown = view.objectives[number]
    goal, vacant = GOALS.index(shown.id), (*view.ring_values[len(shown.rings) :], 0, 0)
    rivals = [s.city.read() for n, s in enumerate(view.seats) if n not in (seat, *shown.rings)]
    near = sorted([signs(goal, packed(city))[1] for city in rivals] + [0, 0], reverse=True)
    ring = 0 if seat in shown.rings else vacant[0]
    return Race(goal, ring, vacant[1], len(rivals), near[0], near[1])
