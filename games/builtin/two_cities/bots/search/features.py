"""The inputs of the networks. Nothing here changes when a city is shifted or mirrored."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.builtin.two_cities.bots.search.masks import (
    DOWN,
    RIGHT,
    Floats,
    Masks,
    Numbers,
    around,
    count,
    twice_around,
)
from games.builtin.two_cities.bots.search.tally import CELLS, Tally

Rows = Iterator[NDArray[Any]]


def of_cities(city: Tally) -> Floats:
    """A row for each feature, and a column for each city."""
    parts = (_shape, _shops, _taverns_and_offices, _parks, _houses_and_factories, _reserved)
    return np.array([row for part in parts for row in part(city)], np.uint8).astype(np.float32)


def of_races(own: Numbers, rivals: Numbers, size: Numbers, cities: int) -> Floats:
    """The race for the most factories, with `rivals` as for `factory_bonus`."""
    near = rivals << 2 >> own
    rows = [
        *(own > n for n in range(6)),
        *(near >> n & 1 for n in range(6)),
        *(near >> n > 0 for n in range(1, 6)),
        *(size > n for n in (2, 4, 6, 10, 12)),
        own,
        np.bitwise_count(near >> 3),
        np.full_like(own, cities - 3),
    ]
    return np.array(rows, np.uint8).astype(np.float32)


def _shape(city: Tally) -> Rows:
    size = count(city.built)
    yield from (size > n for n in (1, 2, 3, 4, 5, 6, 8, 10, 11, 12, 13, 14))
    yield (CELLS - size) // 2
    yield np.bitwise_count(city.columns) + np.bitwise_count(city.rows)
    yield count(city.edge)
    # Room for duplexes, and cells that only a single can fill.
    yield count(city.room & ~around(city.room))
    yield np.add(*(city.room & city.room >> way != 0 for way in (RIGHT, DOWN)), dtype=np.uint8)


def _shops(city: Tally) -> Rows:
    yield count(city.shops)
    yield city.shop_points // 2
    yield count(city.shops & ~around(city.shops))
    yield count(city.room & around(city.shops))
    for across, down in zip(_lines(city, RIGHT), _lines(city, DOWN), strict=True):
        yield across | down != 0
        yield np.minimum(count(across) + count(down), 3)


def _lines(city: Tally, way: int) -> Iterator[Masks]:
    """Where unfinished lines of 2, 3 and 4 could begin, by how many shops they have."""
    free = city.shops | city.room
    clear, one = free, city.shops
    two = three = four = np.zeros_like(free)
    for far in (1, 2, 3):
        shop = city.shops >> far * way
        clear = clear & free >> far * way
        one, two, three, four = one | shop, two | one & shop, three | two & shop, three & shop
        exactly = (~one, one & ~two, two & ~three, three & ~four)
        yield from (clear & having for having in exactly[far == 1 : far + 1])


def _taverns_and_offices(city: Tally) -> Rows:
    yield from (city.tavern_sets[0] > n for n in range(4))
    yield from (city.tavern_sets[1] > n for n in range(3))
    offices = count(city.offices)
    yield from (offices > n for n in range(7))
    dull = city.offices & ~city.lively
    yield count(dull & around(city.room))
    yield count(city.room & around(dull))
    yield count(city.room & twice_around(dull))
    yield count(city.room & city.lively)
    yield city.room & city.lively != 0


def _parks(city: Tally) -> Rows:
    near, crowded = around(city.parks), twice_around(city.parks)
    lone = city.parks & ~near
    large = city.parks & (crowded | around(city.parks & crowded))
    paired = city.parks & ~lone & ~large
    to_pair = city.room & around(lone) & ~crowded
    apart = city.room & ~near
    yield from (count(parks) for parks in (lone, paired, large, lone & around(to_pair), to_pair))
    yield to_pair != 0
    yield city.room & around(lone) != 0
    yield city.room & around(paired) & ~crowded != 0
    yield count(city.room & around(paired))
    yield count(city.room & crowded)
    yield apart != 0
    yield apart & around(apart) != 0
    yield count(apart & around(apart)) // 2


def _houses_and_factories(city: Tally) -> Rows:
    clean, factories = city.houses & ~city.smoky, count(city.factories)
    houses, lacking = count(clean), 5 - city.variety
    yield from city.types
    yield from (houses, lacking, houses * lacking // 2, factories, factories > 1, factories > 2)
    yield houses * ~city.types[1]
    for room in (city.room & ~city.smoky, city.room & ~around(clean)):
        yield from (room != 0, count(room) > 1, count(room & city.edge))
    yield count(city.room & city.smoky)


def _reserved(city: Tally) -> Rows:
    """The room that shops and parks are waiting for, and what is left for tiles that must go."""
    for_shops = np.zeros_like(city.room)
    for way in (RIGHT, DOWN):
        *_, two, three = _lines(city, way)
        starts = two | three
        starts |= starts << way
        for_shops |= (starts | starts << 2 * way) & city.room
    lone = city.parks & ~around(city.parks)
    for_parks = city.room & around(lone) & ~twice_around(city.parks)
    spare = city.room & ~for_shops
    yield from (count(for_shops), count(for_shops & city.edge), count(for_shops & for_parks))
    yield for_parks & spare != 0
    yield from (count(spare & city.edge & ~for_parks) > n for n in (0, 1))
    yield spare & ~city.smoky != 0
    yield spare & ~around(city.houses & ~city.smoky) != 0
    yield spare & city.lively != 0
    yield _duplex_ways(spare, spare & city.edge)
    yield _duplex_ways(spare, for_parks & spare)
    yield _duplex_ways(spare, for_shops)
    yield _duplex_ways(spare, spare & city.lively)
    columns, rows = np.bitwise_count(city.columns), np.bitwise_count(city.rows)
    yield from (np.maximum(columns, rows) > 3, np.minimum(columns, rows) > 3)


def _duplex_ways(one: Masks, other: Masks) -> Numbers:
    """Of the four ways to lie, how many let a duplex have a half on each."""
    beside = (one << RIGHT, one >> RIGHT, one << DOWN, one >> DOWN)
    ways: Numbers = np.array([other & shifted != 0 for shifted in beside]).sum(0, dtype=np.uint8)
    return ways
