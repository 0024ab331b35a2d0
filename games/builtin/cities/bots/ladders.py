"""For the measures that count things: what each further one would cost.

Costs are rough, and are those of a seat that wants the thing but has other wants too.
"""

from functools import lru_cache

from games.builtin.cities.bots.effort import Ladder, Takes, total
from games.builtin.cities.bots.site import Heights, Site, buildings_of
from games.builtin.cities.rules.components import COLOURS
from games.builtin.cities.rules.measures import (
    Areas,
    Count,
    Largest,
    Measure,
    Pieces,
    Sets,
    Unalike,
)
from games.builtin.cities.rules.spaces import DOWN, RIGHT, Spaces, areas, beside

ANY_PIECE = 0.5
GIVEN_PIECE = 1.05
ANY_LOT = 0.7
GIVEN_LOT = 2.0
FEATURE = 1.3
"""Any for a given terrain."""
LOT_FEATURE = 2.5
SPACE = 1.0
"""One more for an area of park or water."""
NEW_AREA = 1.7

LONGEST = 14


def ladder(measure: Measure, site: Site) -> tuple[int, Ladder]:
    """The count now, and the steps beyond it."""
    match measure:
        case Count(of) if wanted := buildings_of(of):
            where, high = wanted
            return buildings(site.heights(site.lots_in(where)), high, where in COLOURS)
        case Count(of):
            return site.city.where(of).bit_count(), _OTHER_COUNTS.get(of, _features)(site)
        case Pieces(of):
            return pieces(site.heights(site.lots_in(of)))
        case Largest("building"):
            return _group(site.lots, site.levels[0], site.edge)
        case Largest(of):
            return _largest(site.city.where(of), site.room)
        case Areas(of, holding):
            return _areas(site.city.where(of), site.city.where(holding), bool(holding))
        case Sets(kinds) if kinds[0].startswith(COLOURS):
            return _colour_sets(site)
        case Sets(kinds) if wanted := buildings_of(kinds[0]):
            return _height_sets(site.heights(site.lots_in(wanted[0])), len(kinds))
        case Unalike():
            colours = [_unalike(site.heights(site.city.where(c) & site.lots)) for c in COLOURS]
            steps = sorted([step for _, steps in colours for step in steps], key=sum)
            return sum([have for have, _ in colours]), tuple(steps)
    raise NotImplementedError(f"The bots cannot plan for {measure}.")


def _raised(heights: Heights, targets: tuple[int, ...]) -> list[Takes]:
    """A lot for each target height in turn, built up from the nearest below it."""
    free, steps = list(heights), []
    for target in targets:
        start = next((height for height in range(target, -1, -1) if free[height]), None)
        if start is None:
            steps.append(Takes(ANY_LOT, 0, target * ANY_PIECE))
        else:
            free[start] -= 1
            steps.append(Takes(0, 0, (target - start) * ANY_PIECE))
    return steps


@lru_cache(maxsize=8192)
def buildings(heights: Heights, high: range, one_colour: bool) -> tuple[int, Ladder]:
    lot, piece = (GIVEN_LOT, GIVEN_PIECE) if one_colour else (ANY_LOT, ANY_PIECE)
    below = [height for height in reversed(range(high.start)) for _ in range(heights[height])]
    steps = [Takes(0, 0, (high.start - height) * piece) for height in below]
    steps += [Takes(lot, 0, high.start * piece)] * LONGEST
    return sum(heights[high.start : high.stop]), tuple(steps[:LONGEST])


@lru_cache(maxsize=4096)
def pieces(heights: Heights) -> tuple[int, Ladder]:
    built = sum(height * lots for height, lots in enumerate(heights))
    piece, on_a_new_lot = Takes(0, 0, GIVEN_PIECE), Takes(GIVEN_LOT, 0, GIVEN_PIECE)
    steps = (piece,) * (4 * sum(heights) - built) + (on_a_new_lot, piece, piece, piece) * 3
    return built, steps[:LONGEST]


@lru_cache(maxsize=4096)
def _group(lots: Spaces, unbuilt: Spaces, edge: Spaces) -> tuple[int, Ladder]:
    have = max(map(int.bit_count, areas(lots ^ unbuilt)), default=0)
    best = max(areas(lots), key=lambda a: a.bit_count() + (a & edge).bit_count() / 3, default=0)
    steps = (Takes(0, 0, ANY_PIECE),) * (best & unbuilt).bit_count()
    behind = have - (best & ~unbuilt).bit_count()
    # Buildings that only an empty lot keeps apart join the group at next to no cost.
    steps += (Takes(0, 0, 0.1),) * -behind
    if best & edge:
        steps += (Takes(1.5 * ANY_LOT, 0, ANY_PIECE),) * LONGEST
    return have, _beyond(max(behind, 0), steps)


@lru_cache(maxsize=8192)
def _largest(terrain: Spaces, room: Spaces) -> tuple[int, Ladder]:
    have = max(map(int.bit_count, areas(terrain)), default=0)
    openings = ((area.bit_count(), (beside(area) & room).bit_count()) for area in areas(terrain))
    size, ways = max(((s, min(w, 4)) for s, w in openings if w), key=_promise, default=(0, 0))
    return have, _growth(have - size, ways) if room else ()


def _promise(opening: tuple[int, int]) -> float:
    size, ways = opening
    return size + ways / 2


@lru_cache(maxsize=256)
def _growth(behind: int, ways: int) -> Ladder:
    """An area with few ways out is slow to grow."""
    return _beyond(behind, (Takes(SPACE * (1.3 - 0.1 * ways)),) * (LONGEST + behind))


def _beyond(behind: int, steps: Ladder) -> Ladder:
    """For a runner-up, whose first steps only catch up."""
    if not behind:
        return steps
    return (total(steps[: behind + 1]), *steps[behind + 1 :]) if len(steps) > behind else ()


@lru_cache(maxsize=8192)
def _areas(terrain: Spaces, wanted: Spaces, featured: bool) -> tuple[int, Ladder]:
    found = areas(terrain)
    have, feature = len([area for area in found if area & wanted]), FEATURE * featured
    bare = (Takes(0, feature),) * (len(found) - have)
    return have, bare + (Takes(NEW_AREA, feature),) * LONGEST


def _colour_sets(site: Site) -> tuple[int, Ladder]:
    built, empty = site.city.building, site.levels[0]
    lots = map(site.lots_in, COLOURS)
    return _sets(tuple(sorted([((c & built).bit_count(), (c & empty).bit_count()) for c in lots])))


@lru_cache(maxsize=8192)
def _sets(colours: tuple[tuple[int, int], ...]) -> tuple[int, Ladder]:
    have, steps = colours[0][0], []
    for nth in range(have + 1, have + 4):
        lots = len([1 for built, empty in colours if built + empty < nth])
        pieces = len([1 for built, _ in colours if built < nth])
        steps.append(Takes(_mixed(lots) * GIVEN_LOT, 0, _mixed(pieces) * GIVEN_PIECE))
    return have, tuple(steps)


def _mixed(colours: int) -> float:
    """One take can bring several colours."""
    return (colours + 1) / 2 if colours else 0


@lru_cache(maxsize=4096)
def _height_sets(heights: Heights, tallest: int) -> tuple[int, Ladder]:
    have = min(heights[1 : tallest + 1])
    spare = (heights[0], *(lots - have for lots in heights[1 : tallest + 1]))
    steps, spent = [], Takes()
    for sets in range(1, 4):
        cost = total(_raised(spare, tuple(h for h in range(tallest, 0, -1) for _ in range(sets))))
        steps.append(Takes(max(cost.tiles - spent.tiles, 0), 0, cost.pieces - spent.pieces))
        spent = cost
    return have, tuple(steps)


@lru_cache(maxsize=1024)
def _unalike(heights: Heights) -> tuple[int, Ladder]:
    """For one colour: each height that it lacks, from a spare lot or a new one."""
    spare = (heights[0], *(max(lots - 1, 0) for lots in heights[1:]))
    lacking = tuple(height for height in range(1, 5) if not heights[height])
    steps = (Takes(1.5 * step.tiles, 0, 1.2 * step.pieces) for step in _raised(spare, lacking))
    return 4 - len(lacking), tuple(steps)


def _features(site: Site) -> Ladder:
    return (Takes(0, FEATURE),) * LONGEST


def _monuments(site: Site) -> Ladder:
    return (Takes(0, LOT_FEATURE),) * LONGEST


def _bridges(site: Site) -> Ladder:
    def between(one: Spaces, other: Spaces) -> Spaces:
        across = one << RIGHT & other >> RIGHT | one >> RIGHT & other << RIGHT
        return across | one << DOWN & other >> DOWN | one >> DOWN & other << DOWN

    built, empty = site.city.building, site.levels[0]
    water, steps = site.city.water & ~site.city.between_buildings, []
    for one, other, cost in (
        (built, empty, Takes(0, 0, GIVEN_PIECE)),
        (empty, empty, Takes(0, 0, 1.5 * GIVEN_PIECE)),
        (site.lots, site.room, Takes(1.2, 0, 1.5 * GIVEN_PIECE)),
    ):
        found = water & between(one, other)
        steps += [cost] * found.bit_count()
        water ^= found
    return (*steps, *(Takes(2, 0, 1.5 * GIVEN_PIECE),) * LONGEST)


def _landmarks(site: Site) -> Ladder:
    city = site.city
    shore, by_building, by_empty = city.by_water, city.by_building, beside(site.levels[0])
    waiting, sites = city.monument & shore & ~by_building, city.empty & shore
    steps = [Takes(0, 0, GIVEN_PIECE)] * (waiting & by_empty).bit_count()
    steps += [Takes(0, LOT_FEATURE)] * (sites & by_building).bit_count()
    steps += [Takes(1, 0, GIVEN_PIECE)] * (waiting & ~by_empty & site.edge).bit_count()
    steps += [Takes(0, LOT_FEATURE, GIVEN_PIECE)] * (sites & by_empty & ~by_building).bit_count()
    return (*steps, *(Takes(1.5, LOT_FEATURE, GIVEN_PIECE),) * LONGEST)


_OTHER_COUNTS = {
    "monument": _monuments,
    "water between_buildings": _bridges,
    "monument by_water by_building": _landmarks,
}
