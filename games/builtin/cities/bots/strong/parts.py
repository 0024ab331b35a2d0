"""A seat's prospects in eleven parts. Each is a row of small counts for one of the networks.

Training compiles this module and those that it builds on with Numba, so they keep to plain loops
and tuples of fixed length. Any change to the counts calls for new weights.
"""

from functools import lru_cache
from typing import NamedTuple

from games.builtin.cities.bots.strong.bits import (
    BUILT,
    MONUMENT,
    PARK,
    RED,
    SAILBOAT,
    TREE,
    WATER,
    WILD,
    Heights,
    Layers,
    beside,
    bit,
    count,
    edge_of,
    heights,
    kinds_of,
    lots_of,
    tiled_of,
)
from games.builtin.cities.bots.strong.goals import GOALS, NEEDS, colours_in, empty_of, signs
from games.builtin.cities.bots.strong.ground import gardens, sizes
from games.builtin.cities.rules.cards import CARDS
from games.builtin.cities.rules.scoring import MONUMENT_POINTS

Part = tuple[int, ...]
"""The number of its network, and then the counts."""

PARTS, RACES, WIDTH = 11, 3, 48
COLOUR_NET, TERRAIN_NET, SKYLINE_NET, PLAN_NET, GOAL_NET = range(5)
NETS = GOAL_NET + len(GOALS)

# The first card of each kind, by its place in the deck.
BUILDINGS, PIECES, LOW, TOWERS, HEIGHT = 0, 4, 8, 12, 16
BESIDE, FEATURES, LARGEST, AREAS, COLOURS, STEPS, GROUP = 20, 22, 24, 26, 28, 30, 31
POINTS = tuple(card.points for card in CARDS.values())


class Race(NamedTuple):
    goal: int
    ring: int
    """What it would pay the seat now."""
    next_ring: int
    rivals: int
    nearest: int
    """The nearness of the rival that is closest to it."""
    second: int


Fours = tuple[int, int, int, int]


class Supply(NamedTuple):
    """What is still to be dealt, and who else wants it. Colours and kinds are in layer order."""

    pieces: Fours
    """The unseen ones of each colour, beyond a quarter of them all."""
    lots: Fours
    """Likewise, on the unseen tiles."""
    demand: Fours
    """The cards of each colour that rivals hold."""
    park: Fours
    """The unseen features of each kind."""
    water: Fours
    monuments: int
    wilds: int


class Outlook(NamedTuple):
    """All but its city that a seat's prospects depend on. Cards are flags, in the deck's order."""

    left: tuple[int, int, int, int, int]
    """The takes of cards, tiles, features and pieces still to come, and the number of seats."""
    choices: Fours
    """The free slots in each row that the seat will yet take from this round. With few, it is sure
    of what it will get."""
    held: int
    offered: int
    """This and the other offers are those of the same rows."""
    unseen: int
    pieces: Fours
    """The most of each colour in one slot."""
    grounds: tuple[int, int, int, int, int, int]
    """The most spaces of each kind on one tile, by layer."""
    features: int
    """A flag for the layer of each one on offer."""
    supply: Supply
    races: tuple[Race, Race, Race]


def describe(city: Layers, outlook: Outlook) -> tuple[int, tuple[Part, ...]]:
    """The score with any rings that are due, but not those already won; and the parts."""
    a, red = _colour(city, outlook, 0)
    b, yellow = _colour(city, outlook, 1)
    c, green = _colour(city, outlook, 2)
    d, blue = _colour(city, outlook, 3)
    e, water = _terrain(city, outlook, WATER)
    f, park = _terrain(city, outlook, PARK)
    g, skyline = _skyline(city, outlook)
    h, plan = _plan(city, outlook)
    i, first = _race(city, outlook, outlook.races[0])
    j, second = _race(city, outlook, outlook.races[1])
    k, third = _race(city, outlook, outlook.races[2])
    parts = (red, yellow, green, blue, water, park, skyline, plan, first, second, third)
    return a + b + c + d + e + f + g + h + i + j + k, parts


def demand(cards: int) -> Fours:
    """How many of these cards pay for each colour."""
    red = 0x1111
    return (
        count(cards & red),
        count(cards & red << 1),
        count(cards & red << 2),
        count(cards & red << 3),
    )


def _head(net: int, outlook: Outlook) -> Part:
    return (net, *outlook.left, *outlook.choices)


def _card(outlook: Outlook, card: int) -> tuple[int, int]:
    """Whether the seat holds it, and a measure of its chance to."""
    chance = 3 * (outlook.offered >> card & 1) + (outlook.unseen >> card & 1)
    return outlook.held >> card & 1, chance


def _pays(outlook: Outlook, card: int) -> int:
    return POINTS[card] if outlook.held >> card & 1 else 0


def _colour(city: Layers, outlook: Outlook, colour: int) -> tuple[int, Part]:
    levels = heights(city, city[RED + colour] & ~city[WILD])
    return _colour_at(levels, count(city[WILD]), outlook, colour)


@lru_cache(maxsize=4096)
def _colour_at(levels: Heights, wilds: int, outlook: Outlook, colour: int) -> tuple[int, Part]:
    """Cached, since most ways to place an item leave most colours as they were."""
    held, (_, one, two, three, four) = outlook.held, levels
    points = (
        _pays(outlook, BUILDINGS + colour) * (one + two + three + four)
        + _pays(outlook, PIECES + colour) * (one + 2 * two + 3 * three + 4 * four)
        + _pays(outlook, LOW + colour) * two
        + _pays(outlook, TOWERS + colour) * (three + four)
    )
    cards = _card(outlook, BUILDINGS + colour) + _card(outlook, PIECES + colour)
    shapes = _card(outlook, LOW + colour) + _card(outlook, TOWERS + colour)
    by_height = (
        bit(held, HEIGHT),
        bit(held, HEIGHT + 1),
        bit(held, HEIGHT + 2),
        bit(held, HEIGHT + 3),
    )
    others = (
        count(held & 0xFFFF & ~(0x1111 << colour)),
        count(held >> COLOURS & 3),
        bit(held, STEPS),
    )
    room = wilds, outlook.pieces[colour], 4 * levels[0] + 3 * one + 2 * two + three
    flags = int(levels[0] > 0), int(levels[0] + one > 0), int(room[2] > 0)
    row = (*_head(COLOUR_NET, outlook), *cards, *shapes, *levels, *by_height, *others, *room)
    supply = outlook.supply
    coming = supply.pieces[colour], supply.lots[colour], supply.demand[colour]
    anywhere = count(held >> BESIDE & 3), bit(held, GROUP), count(outlook.offered >> HEIGHT & 15)
    lots = outlook.grounds[RED + colour]
    return points, (*row, *flags, *coming, lots, *anywhere, 0, 0, 0, 0, 0)


def _terrain(city: Layers, outlook: Outlook, terrain: int) -> tuple[int, Part]:
    spaces, tiled, kinds = city[terrain], tiled_of(city), kinds_of(city, terrain)
    s, g = sizes(spaces, tiled), gardens(spaces, tiled, kinds)
    features, near = count(kinds[0] | kinds[1] | kinds[2] | kinds[3]), beside(spaces)
    built = count(near & city[BUILT])
    points = (
        g.points
        + _pays(outlook, BESIDE + terrain) * built
        + _pays(outlook, FEATURES + terrain) * features
        + _pays(outlook, LARGEST + terrain) * s.largest
        + _pays(outlook, AREAS + terrain) * s.areas
    )
    cards = _card(outlook, BESIDE + terrain) + _card(outlook, FEATURES + terrain)
    shapes = _card(outlook, LARGEST + terrain) + _card(outlook, AREAS + terrain)
    offered = outlook.features >> (TREE if terrain == PARK else SAILBOAT) & 15
    wanted = count(g.missing >> 2), count(offered & g.missing)
    planting = (*g.best, *g.second, *g.roomy, *wanted, features)
    growth = s.largest, s.areas, s.open_areas, s.largest_open, s.its_edge, s.joinable
    room = built, count(near & (empty_of(city) | city[WILD])), count(spaces) - features, s.all_open
    stock = outlook.supply.park if terrain == PARK else outlook.supply.water
    coming = (*_stock_of(stock, g.missing), _stock_of(stock, 15)[0], outlook.grounds[terrain])
    row = (*_head(TERRAIN_NET, outlook), *cards, *shapes, *planting, *growth, *room, *coming)
    edge = edge_of(tiled)
    edges = count(edge & spaces), count(edge & lots_of(city) & ~near)
    return points, (*row, count(offered), s.areas - g.featured, *edges)


@lru_cache(maxsize=1024)
def _stock_of(stock: Fours, kinds: int) -> tuple[int, int]:
    """How many features of the flagged kinds are unseen, and how many of the rarest, up to 3."""
    total, rarest = 0, 3
    for kind in range(4):
        if kinds >> kind & 1:
            total, rarest = total + stock[kind], min(rarest, stock[kind])
    return total, rarest


def _skyline(city: Layers, outlook: Outlook) -> tuple[int, Part]:
    lots, held = lots_of(city) & ~city[MONUMENT], outlook.held
    levels = heights(city, lots)
    sets = min(levels[1], levels[2], levels[3])
    points = _pays(outlook, STEPS) * sets
    for height in range(4):
        points += _pays(outlook, HEIGHT + height) * levels[height + 1]
    low = _card(outlook, HEIGHT) + _card(outlook, HEIGHT + 1)
    high = _card(outlook, HEIGHT + 2) + _card(outlook, HEIGHT + 3) + _card(outlook, STEPS)
    by_colour = count(held & 15), count(held >> LOW & 15), count(held >> TOWERS & 15)
    room = (
        colours_in(city, lots & ~city[BUILT]),
        colours_in(city, city[BUILT] ^ city[BUILT + 1]),
        colours_in(city, city[BUILT + 1] ^ city[BUILT + 2]),
        colours_in(city, city[BUILT + 2] ^ city[BUILT + 3]),
        colours_in(city, lots & ~city[BUILT + 3]),
    )
    rest = sets, count(city[WILD]), max(outlook.pieces), count(held >> PIECES & 15)
    row = (*_head(SKYLINE_NET, outlook), *low, *high, *levels, *by_colour, *room, *rest)
    offered = (
        _most_for(city, outlook, lots & ~city[BUILT]),
        _most_for(city, outlook, city[BUILT] ^ city[BUILT + 1]),
        _most_for(city, outlook, city[BUILT + 1] ^ city[BUILT + 2]),
        _most_for(city, outlook, city[BUILT + 2] ^ city[BUILT + 3]),
    )
    return points, (*row, *offered, 0, 0, 0, 0, 0, 0, 0)


def _most_for(city: Layers, outlook: Outlook, lots: int) -> int:
    """The most pieces in one slot that have the colour of one of these lots."""
    most = 0
    for colour in range(4):
        if outlook.pieces[colour] > most and city[RED + colour] & lots:
            most = outlook.pieces[colour]
    return most


def _plan(city: Layers, outlook: Outlook) -> tuple[int, Part]:
    tiled, built = tiled_of(city), city[BUILT]
    lots = lots_of(city) & ~city[MONUMENT]
    sets = possible = 99
    for colour in range(RED, RED + 4):
        sets = min(sets, count(city[colour] & built))
        possible = min(possible, count(city[colour] & lots & ~city[WILD]))
    lacking_lots = lacking_one = lacking_two = in_reach = 0
    for colour in range(RED, RED + 4):
        lacking_lots += count(city[colour] & lots & ~city[WILD]) <= sets
        buildings = count(city[colour] & built)
        lacking_one += buildings <= sets
        lacking_two += buildings <= sets + 1
        in_reach += buildings <= sets and outlook.pieces[colour - RED] > 0
    groups, s, empty = sizes(built, tiled), sizes(lots, tiled), empty_of(city)
    group = groups.largest
    points = (
        MONUMENT_POINTS * count(city[MONUMENT])
        + (_pays(outlook, COLOURS) + _pays(outlook, COLOURS + 1)) * sets
        + _pays(outlook, GROUP) * group
    )
    cards = _card(outlook, COLOURS) + _card(outlook, COLOURS + 1) + _card(outlook, GROUP)
    colours = sets, possible, lacking_lots, lacking_one, lacking_two
    growth = group, s.largest, s.largest_open, s.its_edge, s.joinable, count(edge_of(tiled))
    room = count(built), count(empty), count(city[WILD]), outlook.supply.monuments
    offers = bit(outlook.features, MONUMENT), bit(outlook.features, WILD)
    rivalry = count(outlook.held & 0xFFFF), count(outlook.held >> BESIDE & 0xFF)
    row = (*_head(PLAN_NET, outlook), *cards, *colours, *growth, *room, *offers, *rivalry)
    joining = groups.areas, count(beside(built) & empty), s.areas
    return points, (*row, outlook.supply.wilds, in_reach, *joining, 0, 0, 0, 0, 0, 0, 0, 0)


_NO_RACE = (0,) * (WIDTH - 10)


def settled(part: Part) -> Part:
    """An objective's part, as it is once the seat has no ring to hope for there."""
    return part[: -len(_NO_RACE)] + _NO_RACE


def _race(city: Layers, outlook: Outlook, race: Race) -> tuple[int, Part]:
    head = _head(GOAL_NET + race.goal, outlook)
    if not race.ring:
        return 0, head + _NO_RACE
    found = signs(race.goal, city)
    if found[0] >= NEEDS[race.goal]:
        return race.ring, head + _NO_RACE
    rivalry = race.ring, race.next_ring, race.rivals, race.nearest, race.second
    leanings = _leanings(outlook.held, outlook.features)
    wild_offered = bit(outlook.features, WILD)
    supply, levels = outlook.supply, heights(city, lots_of(city))
    room = count(city[WILD]), supply.monuments, max(outlook.pieces), wild_offered
    park = _stock_of(supply.park, 15)[0], _stock_of(supply.park, _lacking(city, TREE))[1]
    water = _stock_of(supply.water, 15)[0], _stock_of(supply.water, _lacking(city, SAILBOAT))[1]
    coming = (*outlook.grounds[:2], max(outlook.grounds[2:]), supply.wilds)
    return 0, (*head, *found, *rivalry, *leanings, *room, *levels, *park, *water, *coming)


def _lacking(city: Layers, first: int) -> int:
    """A flag for each of a terrain's features that the city has nowhere."""
    flags = 0
    for kind in range(4):
        flags |= int(city[first + kind] == 0) << kind
    return flags


@lru_cache(maxsize=256)
def _leanings(held: int, offered: int) -> tuple[int, ...]:
    """Which way the seat's cards pull, and the features on offer."""
    cards = (
        count(held & 15) + bit(held, HEIGHT),
        count(held >> LOW & 15) + bit(held, HEIGHT + 1),
        count(held >> TOWERS & 15) + count(held >> HEIGHT + 2 & 3),
        bit(held, LARGEST + WATER) - bit(held, AREAS + WATER),
        bit(held, LARGEST + PARK) - bit(held, AREAS + PARK),
    )
    offers = bit(offered, MONUMENT), count(offered >> TREE & 15), count(offered >> SAILBOAT)
    return (*cards, *offers)
