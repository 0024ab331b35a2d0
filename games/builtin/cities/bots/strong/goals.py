"""What tells how near a city is to each objective."""

from functools import lru_cache

from games.builtin.cities.bots.strong.bits import (
    BUILT,
    COLUMN,
    DOWN,
    GRID,
    MONUMENT,
    PARK,
    RED,
    ROW,
    SIDE,
    WATER,
    WILD,
    Layers,
    beside,
    count,
    edge_of,
    extent,
    flood,
    floors_of,
    heights,
    kinds_of,
    lots_of,
    tile_at,
    tiled_of,
)
from games.builtin.cities.bots.strong.ground import gardens, sizes
from games.builtin.cities.rules.objectives import BOARDS

Signs = tuple[int, int, int, int, int, int, int, int]
"""A count that reaches the need exactly when the objective is met, a nearness from 0 to about 20,
and whatever else bears on it."""

OBJECTIVES = tuple(objective for board in BOARDS.values() for objective in board)
GOALS = tuple(objective.id for objective in OBJECTIVES)
NEEDS = tuple(objective.need for objective in OBJECTIVES)
(
    (GREAT_PARK, SKYLINE, AVENUE),
    (HARBOUR, WATERFRONT, BUSY_BAY),
    (GRAND_CANAL, BRIDGES, LAGOONS),
    (LOW_RISE, HERITAGE, PLEASURE_GARDEN),
    (CARNIVAL, FINE_VIEWS, ROOM_TO_GROW),
    (CITY_BLOCK, EVEN_ROOFS, SQUARES),
    (HILLSIDE, OLD_QUARTER, LANDMARK),
    (HIGH_RISE, PAINTED_SQUARE, GARDENS),
) = (range(first, first + 3) for first in range(0, len(GOALS), 3))


def signs(goal: int, city: Layers) -> Signs:
    tiled = tiled_of(city)
    if goal in (GREAT_PARK, HARBOUR):
        return _large_area(city[PARK if goal == GREAT_PARK else WATER], tiled)
    if goal in (BUSY_BAY, PLEASURE_GARDEN):
        return _varied_area(city, WATER if goal == BUSY_BAY else PARK)
    if goal in (LAGOONS, SQUARES, GARDENS):
        return _planting(city, WATER if goal == LAGOONS else PARK, goal != GARDENS)
    if goal in (SKYLINE, LOW_RISE, EVEN_ROOFS, HIGH_RISE):
        return _of_a_height(city, goal)
    if goal in (AVENUE, CITY_BLOCK, HILLSIDE):
        return _pattern(goal, tiled, lots_of(city) & ~city[MONUMENT], floors_of(city))
    if goal in (HERITAGE, LANDMARK):
        return _monuments(city, goal == LANDMARK)
    if goal == WATERFRONT:
        return _waterfront(city)
    if goal == GRAND_CANAL:
        return _canal(city[WATER], tiled)
    if goal == BRIDGES:
        return _bridges(city)
    if goal == CARNIVAL:
        return _carnival(city)
    if goal == FINE_VIEWS:
        return _fine_views(city)
    if goal == ROOM_TO_GROW:
        return _room_to_grow(city)
    if goal == OLD_QUARTER:
        return _quarter(city)
    return _painted_square(city)


def colours_in(city: Layers, lots: int) -> int:
    colours = 0
    for colour in range(RED, RED + 4):
        colours += city[colour] & lots != 0
    return colours


def empty_of(city: Layers) -> int:
    return lots_of(city) & ~(city[BUILT] | city[MONUMENT] | city[WILD])


def _large_area(spaces: int, tiled: int) -> Signs:
    s = sizes(spaces, tiled)
    near = s.largest_open + max(s.joinable, s.largest_open)
    return s.largest, near, s.largest_open, s.its_edge, s.joinable, s.all_open, s.open_areas, 0


def _varied_area(city: Layers, terrain: int) -> Signs:
    g = gardens(city[terrain], tiled_of(city), kinds_of(city, terrain))
    has, holds, is_open = g.best
    near = 3 * has + 2 * holds if holds == 4 or is_open else 0
    # The later kinds are the rarer.
    return g.most, near, has, holds, is_open, count(g.missing >> 2), g.roomy[2], g.second[0]


def _planting(city: Layers, terrain: int, apart: bool) -> Signs:
    tiled, kinds = tiled_of(city), kinds_of(city, terrain)
    planted, s = kinds[0] | kinds[1] | kinds[2] | kinds[3], sizes(city[terrain], tiled)
    have = gardens(city[terrain], tiled, kinds).featured if apart else count(planted)
    room = s.areas if apart else count(city[terrain])
    return have, 2 * have + min(room, 7), room, room - have, s.open_areas, min(room, 7), 0, 0


def _of_a_height(city: Layers, goal: int) -> Signs:
    lots = lots_of(city) & ~city[MONUMENT]
    high = 1 if goal == LOW_RISE else 2 if goal == EVEN_ROOFS else 3 if goal == SKYLINE else 4
    levels = heights(city, lots)
    have = levels[high] + (levels[4] if goal == SKYLINE else 0)
    wanted, pieces = max(NEEDS[goal] - have, 0), 0
    for height in range(high - 1, -1, -1):
        raised = min(wanted, levels[height])
        wanted, pieces = wanted - raised, pieces + raised * (high - height)
    pieces += wanted * high
    low = lots & ~city[BUILT + high - 1]
    nearly = low & city[BUILT + high - 2] if high > 1 else low
    near = max(22 - pieces - wanted, 0)
    return have, near, pieces, wanted, colours_in(city, low), colours_in(city, nearly), 0, 0


@lru_cache(maxsize=8192)
def _pattern(goal: int, tiled: int, lots: int, floors: tuple[int, int, int, int]) -> Signs:
    """Tries each place for it, with the city in either corner of the grid."""
    columns, rows = extent(tiled)
    slack = SIDE - columns + DOWN * (SIDE - rows)
    length, breadth = SIDE if goal == AVENUE else 5, 2 if goal == CITY_BLOCK else 1
    near = second = ways = 0
    lacking = (NEEDS[goal], 16)
    for turn in range(4 if slack else 2):
        moved = slack if turn > 1 else 0
        along, across = (1, DOWN) if turn % 2 else (DOWN, 1)
        line = (ROW if turn % 2 else COLUMN) & (1 << along * length) - 1
        shape = line | line << across * (breadth - 1)
        # The spaces that need a second, a third and a fourth floor.
        upper = (0 if goal == CITY_BLOCK else shape, 0, 0)
        if goal == HILLSIDE:
            upper = (shape, line & line << along & line >> along, 1 << 2 * along)
        for place in range((SIDE + 1 - length) * (SIDE + 1 - breadth)):
            shift = along * (place % (SIDE + 1 - length)) + across * (place // (SIDE + 1 - length))
            at = shape << shift
            if at & (tiled ^ lots) << moved:
                continue
            pieces, too_high = count(at & ~(floors[0] << moved)), 0
            for floor in range(3):
                wanted, there = upper[floor] << shift, floors[floor + 1] << moved
                pieces += count(wanted & ~there)
                too_high |= at & there & ~wanted
            if goal == HILLSIDE and too_high:
                continue
            missing = count(at & ~(lots << moved))
            nearness = max(27 - pieces - (3 if breadth == 1 else 2) * missing, 0)
            ways += missing < NEEDS[goal]
            if nearness > near:
                near, second, lacking = nearness, near, (missing, pieces)
            elif second < nearness < near:
                second = nearness
    have = NEEDS[goal] if lacking[1] == 0 else 0
    return have, near, lacking[0], lacking[1], second, min(ways, 8), int(lacking[0] == 0), 0


def _monuments(city: Layers, sited: bool) -> Signs:
    monuments, empty = city[MONUMENT], empty_of(city)
    if not sited:
        return count(monuments), 5 * count(monuments), min(count(empty), 4), 0, 0, 0, 0, 0
    shore, by_built = beside(city[WATER]), beside(city[BUILT])
    likely = shore & beside(lots_of(city) & ~monuments)
    have, soon = count(monuments & shore & by_built), count(monuments & likely)
    possible = count(monuments & (likely | edge_of(tiled_of(city))))
    sites, ready = count(empty & likely), count(empty & shore & by_built)
    return have, have + 3 * soon + possible, soon, possible, sites, ready, count(monuments), 0


def _waterfront(city: Layers) -> Signs:
    none, one, two, three, four = heights(city, lots_of(city) & beside(city[WATER]))
    # The floors that are in place, of the twenty in two sets.
    near = stand = 0
    for height, found in ((4, four), (3, three), (2, two), (1, one)):
        stand = min(stand + found, 2 * (5 - height))
        near += stand
    return min(one, two, three, four), near, none, one, two, three, four, stand


@lru_cache(maxsize=4096)
def _canal(water: int, tiled: int) -> Signs:
    edge, rest, columns_rows = edge_of(tiled), water, extent(tiled)
    have = near = short = openings = could = joined = size = 0
    while rest:
        area = flood(rest & -rest, rest)
        rest ^= area
        columns, rows = extent(area)
        have = max(have, min(columns, rows))
        wide, tall = extent(flood(area, water | GRID ^ tiled))
        wide += SIDE - columns_rows[0] if area & COLUMN else 0
        tall += SIDE - columns_rows[1] if area & ROW else 0
        nearness = 2 * (min(columns, 5) + min(rows, 5))
        if area & edge and min(wide, tall) >= 5 and nearness > near:
            near, short, openings = nearness, min(columns, rows), count(area & edge)
            size = count(area)
            wide, tall = extent(area | beside(area) & ~tiled)
            could = min(wide, 5) + min(tall, 5)
    for spot in range(9):
        if not tile_at(spot) & tiled:
            columns, rows = extent(flood(tile_at(spot), water | tile_at(spot)))
            joined = max(joined, min(columns, 5) + min(rows, 5))
    return have, near, short, openings, could, joined, size, count(water & edge)


def _between(these: int, those: int) -> int:
    across = these << 1 & those >> 1 | these >> 1 & those << 1
    return across | these << DOWN & those >> DOWN | these >> DOWN & those << DOWN


def _bridges(city: Layers) -> Signs:
    water, built, lots = city[WATER], city[BUILT], lots_of(city) & ~city[MONUMENT]
    tiled = tiled_of(city)
    have, spanned = count(water & _between(built, built)), water & _between(lots, lots)
    half = count(water & _between(built, lots))
    hoped = count(water & ~spanned & edge_of(tiled) & beside(lots))
    gaps = count(_between(lots, lots) & GRID & ~tiled)
    unbuilt = count(beside(spanned & ~_between(built, built)) & lots & ~built)
    return have, have + 2 * count(spanned), count(spanned), half, hoped, gaps, unbuilt, 0


def _carnival(city: Layers) -> Signs:
    have = room = built = steps = spare = tall = 0
    for colour in range(RED, RED + 4):
        levels = heights(city, city[colour])
        stand = levels[1] + levels[2] + levels[3] + levels[4]
        room, built = room + min(stand + levels[0], 3), built + min(stand, 3)
        for height in range(1, 5):
            have += levels[height] > 0
            tall += height * (levels[height] > 0)
            spare += max(levels[height] - 1, 0)
            steps += levels[height] == 0 and levels[height - 1] > (height > 1)
    return have, have + room, room, built, steps, spare, tall, 0


def _fine_views(city: Layers) -> Signs:
    lots, by_park, by_water = (
        lots_of(city) & ~city[MONUMENT],
        beside(city[PARK]),
        beside(city[WATER]),
    )
    both, built = lots & by_park & by_water, city[BUILT]
    hoped = lots & ~both & edge_of(tiled_of(city))
    have, colours = count(both & built), colours_in(city, both & ~built)
    one_short = count(hoped & (by_park | by_water))
    return have, have + count(both), count(both), count(hoped), one_short, colours, 0, 0


def _room_to_grow(city: Layers) -> Signs:
    empty, have = empty_of(city), count(city[WILD])
    for colour in range(RED, RED + 4):
        have += min(count(city[colour] & empty), 2)
    return min(have, 8), 3 * have, colours_in(city, empty), count(empty), 0, 0, 0, 0


def _quarter(city: Layers) -> Signs:
    tiled, empty = tiled_of(city), empty_of(city)
    have = near = grown = openings = joinable = with_wild = all_open = 0
    for colour in range(RED, RED + 4):
        lots = city[colour] | city[WILD]
        s = sizes(lots, tiled)
        have, widened, rest = max(have, s.largest), s.largest, empty & beside(lots) & ~lots
        while rest:
            widened = max(widened, count(flood(rest & -rest, lots | rest & -rest)))
            rest &= rest - 1
        nearness = s.largest_open + max(s.joinable, s.largest_open) + widened
        if nearness > near:
            near, grown, openings, joinable = nearness, s.largest_open, s.its_edge, s.joinable
            with_wild, all_open = widened, s.all_open
    return have, near, grown, openings, joinable, with_wild, all_open, 0


def _painted_square(city: Layers) -> Signs:
    edge, rest = edge_of(tiled_of(city)), city[PARK]
    lots = lots_of(city) & ~(city[MONUMENT] | city[WILD])
    have, near, best = 0, 0, (0, 0, 0, 0, 0, 0)
    while rest:
        area = flood(rest & -rest, rest)
        rest ^= area
        around = beside(area)
        towers = colours_in(city, around & city[BUILT + 2])
        floors = towers + colours_in(city, around & city[BUILT])
        floors += colours_in(city, around & city[BUILT + 1])
        colours = min(colours_in(city, around & lots) + count(around & city[WILD]), 4)
        have, nearness = max(have, towers), floors + 2 * colours
        if colours < 4 and not area & edge:
            nearness //= 2
        if nearness > near:
            near = nearness
            spare = count(around & empty_of(city))
            best = (towers, floors, colours, count(area & edge), spare, count(around & lots))
    return have, near, best[0], best[1], best[2], best[3], best[4], best[5]
