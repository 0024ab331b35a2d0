from collections import Counter

import pytest
from msgspec.structs import replace

from games.builtin.cities.rules import GAME
from games.builtin.cities.rules.components import FEATURES, PIECES, TILES, turned
from games.builtin.cities.rules.draft import Options
from games.builtin.cities.rules.moves import Choose, Take
from games.builtin.cities.rules.objectives import BOARDS
from tests.games.builtin.cities.rules.positions import RULES, begun, play, refused, rows, turn


def test_the_box():
    assert len({turned(tile, n) for tile in TILES for n in range(4)}) == 4 * 32
    assert Counter("".join(TILES)) == {"R": 12, "Y": 12, "G": 12, "B": 12, "w": 40, "p": 40}
    assert (len(FEATURES), len(PIECES)) == (48, 100)


def test_every_board_is_drawn_unless_one_is_chosen():
    seeds = [bytes([n]) * 32 for n in range(60)]
    assert {RULES.start(seed, 2, Options()).board for seed in seeds} == set(BOARDS)
    assert {RULES.start(seed, 2, Options("lisbon")).board for seed in seeds} == {"lisbon"}


def test_starting_tiles_are_chosen_in_reverse_order():
    state = RULES.start(bytes(32), 3, Options())
    assert refused(state, Choose("RYpw"), seat=0) == "not_your_turn"
    assert refused(state, Take("cards", 0)) == "choose_first"
    state = play(state, Choose("RYpw"))
    assert refused(state, Choose("RYpw")) == "no_starting_tile"
    state = play(state, Choose("BRpw"), Choose("YGpw"))
    assert [rows(state, n) for n in range(3)] == ["Y0 G0/w p", "B0 R0/w p", "R0 Y0/w p"]
    assert RULES.awaiting(state) == (0,)


def test_version_2_differs_only_in_starting_tiles_that_are_worth_choosing_first():
    old, new = (GAME.versions[n].start(bytes(32), 3, Options()) for n in (1, 2))
    assert new == replace(old, starting_tiles=("RYGp", "BBYw", "GBpw", "RRwp"))


def test_the_rows_as_they_are_dealt():
    market = RULES.view(begun(), 0).market
    faces = {
        row: ["".join("?" if item is None else "o" for item in slot.items) for slot in slots]
        for row, slots in market.items()
    }
    assert faces == {
        "cards": ["o", "o", "o", "?"],
        "tiles": ["o", "o", "o", "?"],
        "features": ["oo", "o", "o", "o?"],
        "pieces": ["oooo", "ooo", "ooo", "??"],
    }


@pytest.mark.parametrize("row", ["cards", "tiles", "features", "pieces"])
def test_a_hidden_item_is_shown_to_all_when_taken(row):
    state = begun()
    slot = RULES.view(play(state, Take(row, 3)), None).market[row][3]
    assert (slot.items, slot.taken_by) == (state.markets[0][row][3], 0)


def test_a_slot_is_taken_once_and_a_row_once_by_each_seat():
    state = turn(begun(), "cards", 1)
    assert refused(state, Take("cards", 1)) == "slot_taken"
    assert refused(turn(turn(state, "tiles"), "tiles"), Take("cards", 0)) == "row_used"


def test_two_seats_alternate_and_take_from_each_row_twice():
    state = begun(seats=2)
    for _ in range(4):
        state = turn(state, "cards")
    assert [entry.seat for entry in state.turns] == [0, 1, 0, 1]
    assert [len(seat.cards) for seat in state.seats] == [2, 2]


@pytest.mark.parametrize(("slots", "star"), [((0, 3, 1), 1), ((1, 0, 2), 2), ((2, 1, 0), 0)])
def test_the_star_goes_to_the_rightmost_pieces_and_starts_the_next_round(slots, star):
    state = begun()
    for slot in slots:
        state = turn(state, "pieces", slot)
    while state.round == 0:
        assert state.star == 0
        state = turn(state)
    assert (state.star, state.active, turn(state).active) == (star, star, (star + 1) % 3)


@pytest.mark.parametrize(("seats", "rounds"), [(2, 4), (3, 8), (4, 8)])
def test_a_match_ends_with_full_cities_and_eight_cards_each(seats, rounds):
    state = begun(seats)
    while not state.over:
        state = turn(state)
    assert state.round == rounds
    assert {(s.city.tiled.bit_count(), len(s.cards)) for s in state.seats} == {(36, 8)}
