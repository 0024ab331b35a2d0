"""The deal, and the promise that docs/programs/deal.md is enough to check it."""

import doctest
import re
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.boards.registry import BOARDS
from games.builtin.two_cities.rules import GAME
from games.rules import deal
from games.rules.protocol import NoOptions
from games.rules.registry import GAMES
from games.testing.playouts import as_plain

DOC = (Path(__file__).parents[3] / "docs/programs/deal.md").read_text()
seeds = st.binary(min_size=deal.SEED_BYTES, max_size=deal.SEED_BYTES)


def blocks(language):
    return "\n".join(re.findall(rf"```{language}\n(.*?)```", DOC, re.DOTALL))


@pytest.fixture(scope="module")
def documented():
    names = {}
    exec(blocks("python"), names)
    return names


@given(seeds, st.text(st.characters(codec="utf-8"), max_size=10), st.integers(0, 120))
def test_the_documented_shuffle_is_ours(documented, seed, stream, size):
    ours = deal.shuffled(seed, stream, range(size))
    assert list(ours) == documented["shuffled"](seed, stream, range(size))
    assert deal.commitment(seed) == documented["commitment"](seed)


@pytest.mark.parametrize("seats", GAME.seats)
def test_the_documented_hands_are_those_dealt(documented, seats):
    rules, seed = GAME.versions[1], bytes([seats]) * 32
    state, dealt = rules.start(seed, seats, NoOptions()), {}
    while awaited := rules.awaiting(state):
        view = rules.view(state, None)
        passed_on = state.step > 0 and state.seats[0].leftovers[-1].to is not None
        if not passed_on:
            dealt.setdefault(view.step, [list(seat.hand) for seat in state.seats])
        state = rules.apply(state, awaited[0], rules.legal(state, awaited[0])[0])
    assert list(dealt.values()) == documented["two_cities_deals"](seed, seats)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_documented_rows_of_cities_are_those_dealt(documented, seats):
    rules, seed = GAMES["cities"].versions[1], bytes([seats]) * 32
    state = rules.start(seed, seats, rules.options_type())
    dealt = documented["cities_deal"](seed, seats, BOARDS["cities"].content())
    assert dealt == (state.board, as_plain(state.markets))


def test_the_documented_tiles_of_link_city_are_those_dealt(documented):
    rules, seed = GAMES["link-city"].versions[1], bytes(range(32))
    state = rules.start(seed, 2, rules.options_type())
    tiles = documented["link_city_tiles"](seed, BOARDS["link-city"].content()["locations"])
    assert [(p.name, p.x, p.y) for p in state.city[1:3]] == [
        (tiles[0][0], 0, -1),
        (tiles[1][0], 1, 0),
    ]
    assert [tile for drawn in state.draws for tile in drawn] == tiles[4:28]


def test_the_documented_examples_hold(documented):
    examples = doctest.DocTestParser().get_doctest(blocks("pycon"), documented, "deal", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted
    assert not failed


def test_every_order_is_about_as_likely():
    orders = Counter(deal.shuffled(n.to_bytes(32), "stack", "abc") for n in range(3000))
    assert len(orders) == 6
    assert all(430 < count < 570 for count in orders.values())


def test_words_that_would_bias_the_draw_are_skipped():
    # One word in 2**32 is such for a bound of 3, so no seed that we could find would show it.
    assert deal._below(3, iter([2**32 - 1, 2**32 - 2])) == 2


def test_streams_are_independent():
    assert deal.shuffled(bytes(32), "one", range(20)) != deal.shuffled(bytes(32), "two", range(20))
