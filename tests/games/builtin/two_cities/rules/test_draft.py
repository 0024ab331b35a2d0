from collections import Counter

import pytest

from games.builtin.two_cities.rules.city import grid_of
from games.builtin.two_cities.rules.moves import Pick, Place
from games.builtin.two_cities.rules.ring import steps
from games.builtin.two_cities.rules.tiles import DUPLEXES, SINGLES
from tests.games.builtin.two_cities.rules.positions import (
    RULES,
    picking,
    play,
    play_until,
    refused,
    start,
)

TABLE = picking([".", ".", "."], ["S S F", "P O H", "D E M"])


def test_the_box_holds_the_published_tiles():
    assert Counter(SINGLES) == dict(zip("SFPOHDEMB", (16, 16, 16, 20, 20, 5, 5, 5, 5), strict=True))
    assert len(set(DUPLEXES)) == 24
    assert sum("/" in tile for tile in DUPLEXES) == 12


@pytest.mark.parametrize(
    ("seats", "hands", "cells"),
    [
        (3, [7, 5, 3, 3, 7, 5, 3], [2, 4, 6, 10, 12, 14, 16]),
        (2, [7, 5, 3, 7, 5, 3, 3, 3, 7, 5, 3, 7, 5, 3], [*range(1, 7), 8, 10, *range(11, 17)]),
    ],
)
def test_hands_shrink_and_cities_grow_turn_by_turn(seats, hands, cells):
    state = start(seats)
    for step, (hand, built) in enumerate(zip(hands, cells, strict=True)):
        assert {len(seat.hand) for seat in state.seats} == {hand}
        state = play_until(state, step + 1)
        assert {len(grid_of(city)) for city in state.cities} == {built}
    assert RULES.awaiting(state) == ()


@pytest.mark.parametrize(
    ("seats", "step", "passing", "receiver"),
    [
        (4, 0, "left", 1),
        (4, 1, "left", 1),
        (4, 4, "right", 3),
        (4, 5, "right", 3),
        (2, 8, "right", 1),
    ],
)
def test_hands_pass_left_and_then_right(seats, step, passing, receiver):
    before = play_until(start(seats), step)
    rest = play(before, (0, RULES.legal(before, 0)[0])).seats[0].hand
    assert RULES.view(before, 0).passing == passing
    assert play_until(before, step + 1).seats[receiver].hand == rest


@pytest.mark.parametrize("seats", [2, 7])
def test_every_tile_ends_in_a_city_a_stack_or_the_discards(seats):
    end = play_until(start(seats), len(steps(seats)))
    built = [piece.tile for city in end.cities for piece in city]
    discards = [t for s in end.seats for left in s.leftovers if left.to is None for t in left.tiles]
    assert Counter([*built, *discards, *end.singles, *end.duplexes]) == Counter(SINGLES + DUPLEXES)


def test_discards_are_hidden_until_the_end():
    def shown(state, reader):
        return [len(seat.leftovers) for seat in RULES.view(state, reader).seats]

    last_turn = play_until(start(3), 6)
    assert shown(last_turn, 1) == [0, 6, 0]
    assert shown(last_turn, None) == [0, 0, 0]
    assert shown(play_until(last_turn, 7), None) == [7, 7, 7]


def test_picks_are_revealed_together():
    state = play(TABLE, (0, Pick(("S", "F"))), (2, Pick(("D", "E"))))
    seen = RULES.view(state, 1).seats
    assert [(seat.has_picked, seat.to_place) for seat in seen] == [
        (True, ()),
        (False, ()),
        (True, ()),
    ]
    seen = RULES.view(play(state, (1, Pick(("P", "O")))), None).seats
    assert [seat.to_place for seat in seen] == [("F", "S"), ("O", "P"), ("D", "E")]


def test_a_pick_is_listed_once_however_many_ways_the_hand_gives_it():
    assert RULES.legal(TABLE, 0) == [Pick(("S", "F")), Pick(("S", "S"))]


def test_a_pick_is_final():
    assert refused(play(TABLE, (0, Pick(("S", "F")))), 0, Pick(("S", "S"))) == "already_picked"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (Pick(("S", "P")), "not_in_hand"),
        (Pick(("S", "castle")), "not_in_hand"),
        (Pick(("F", "F")), "only_one"),
        (Place("S", 0, 0, 0), "not_placing"),
    ],
)
def test_refusals_while_picking(move, reason):
    assert refused(TABLE, 0, move) == reason


def test_nothing_moves_after_the_end():
    assert refused(play_until(start(3), 7), 0, Pick(("S", "S"))) == "match_over"
