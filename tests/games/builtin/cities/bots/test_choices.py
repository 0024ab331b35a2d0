from random import Random

import pytest
from msgspec.structs import replace

from games.bots.protocol import situation
from games.builtin.cities.bots import BOTS
from games.builtin.cities.rules import GAME
from games.builtin.cities.rules.draft import Options
from games.builtin.cities.rules.moves import Take
from games.rules.state import put
from tests.games.builtin.cities.rules.positions import RULES, begun, holding, play, rows, with_city

both_levels = pytest.mark.parametrize("level", ["easy", "normal"])


def move(state, level="normal"):
    return BOTS[level](situation(RULES, state, state.active, frozenset()), Random(0))


def finish(state, level="normal"):
    while state.work:
        state = play(state, move(state, level))
    return state


def with_cards(state, *cards):
    return replace(state, seats=put(state.seats, 0, replace(state.seats[0], cards=cards)))


def last_round(state):
    return replace(state, markets=state.markets[:1])


def offering(state, **slots):
    market = state.markets[0] | {row: tuple(items) for row, items in slots.items()}
    return replace(state, markets=put(state.markets, 0, market))


@both_levels
def test_a_feature_joins_different_ones(level):
    state = finish(holding("p:tree p w p", "features", "kiosk"), level)
    assert rows(state) == "p:tree p:kiosk w p"


@both_levels
def test_a_batch_is_placed_to_claim_a_ring(level):
    state = holding(
        "R3 R3 B3 / B4 G2 G0 / Y2 Y0 w", "pieces", "green", "yellow", state=begun(3, "new-york")
    )
    assert finish(state, level).ring_points(0) == (0, 8, 0)


@both_levels
def test_pieces_follow_the_cards_held(level):
    state = holding("R1 R0 w", "pieces", "red", state=last_round(begun()))
    assert rows(finish(with_cards(state, "red-height-2"), level)) == "R2 R0 w"
    assert rows(finish(with_cards(state, "red-buildings"), level)) == "R1 R1 w"


@both_levels
def test_what_does_no_harm_is_placed(level):
    for row, items in (("pieces", ("red",) * 3), ("features", ("wild", "tree"))):
        state = holding("R0 Y0 / p:tree p", row, *items, state=last_round(begun()))
        assert finish(state, level).turns[-1].discarded == ()


def test_normal_discards_a_piece_only_to_save_points():
    state = with_cards(holding("R2 w", "pieces", "red", state=last_round(begun())), "red-height-2")
    assert rows(finish(state)) == "R2 w"


def test_normal_builds_towards_a_card_that_pays_nothing_yet():
    state = with_cards(holding("R0 R1 / w p", "pieces", "red"), "red-towers")
    state = replace(state, markets=state.markets[:2])
    assert rows(finish(state)) == "R0 R2/w p"


def test_normal_spends_a_wild_on_the_colour_that_has_no_lot():
    state = finish(holding("B0 G* / w p", "pieces", "blue", "red"))
    assert rows(state) == "B1 R1/w p"


def test_normal_hurries_to_the_row_where_it_has_most_to_lose():
    state = with_city(last_round(begun()), 0, "R3 R3 / R4 w")
    cards = [("blue-pieces",), ("red-towers",), ("green-pieces",), ("park-areas",)]
    assert move(offering(state, cards=cards)) == Take("cards", 1)


def test_normal_takes_the_hidden_card_when_those_shown_are_worthless():
    state = with_city(last_round(begun()), 0, "R3 R3 / R4 w")
    cards = [("blue-towers",), ("green-towers",), ("yellow-towers",), ("height-1",)]
    state = offering(state, cards=cards)
    while not state.seats[0].cards:
        state = play(state, move(state))
    assert state.seats[0].cards == ("height-1",)


@pytest.mark.parametrize("level", ["normal", "strong"])
def test_who_chooses_first_takes_a_starting_tile_with_three_lots(level):
    state = GAME.rules.start(bytes(32), 3, Options("mexico-city"))
    assert move(state, level).tile in {"RYGp", "BBYw"}
