"""Seat 0 is the bot. It shares city 0 with seat 1, and the last city with the last seat."""

import subprocess
import sys
from dataclasses import replace
from functools import cache
from random import Random
from statistics import fmean

import numpy as np
import pytest
from msgspec import structs

from games.bots.protocol import situation
from games.builtin.two_cities.bots import BOTS, JUDGE
from games.builtin.two_cities.bots.search import heats, standing
from games.builtin.two_cities.bots.search.masks import TILES
from games.builtin.two_cities.bots.search.network import CASUAL, trained
from games.builtin.two_cities.bots.search.rollouts import Rollouts
from games.builtin.two_cities.bots.search.styles import casual_chances
from games.builtin.two_cities.bots.search.tables import Tables, taken
from games.builtin.two_cities.rules.moves import Pick
from games.builtin.two_cities.rules.state import Leftover, Seat
from games.testing.playouts import Table, playout
from tests.games.builtin.two_cities.rules.positions import (
    RULES,
    picking,
    placing,
    play,
    play_until,
    start,
)


def facing(state, effort=1.0):
    return replace(situation(RULES, state, 0, frozenset(range(len(state.seats)))), effort=effort)


def last_spot(level, partners_tiles):
    state = placing(
        ["SSS./HOHD/POPH/PO.H", "OOHH/OOHH/PPSS/PE..", "OOHH/OOHH/PPSS/PEO."],
        ["O", partners_tiles, "H H"],
        step=6,
    )
    # The bot has already built in its other city on this turn.
    *earlier, last = state.cities[2]
    built = (*earlier, structs.replace(last, step=6))
    move = BOTS[level](facing(structs.replace(state, cities=(*state.cities[:2], built))), Random(0))
    return move.x, move.y


def test_it_leaves_free_the_spot_that_a_partners_revealed_tile_needs():
    # Its office would earn a point more beside the tavern, at the end of the row of shops.
    assert last_spot("strong", "H H") == last_spot("normal", "S S") == (3, 0)
    assert last_spot("strong", "S S") == (2, 3)


def test_it_counts_on_what_is_left_in_the_hand_that_it_passed_on():
    def lead(passed):
        cities = [
            "OOHH/OOHH/PPSS/PE..",
            "OOHH/OOHH/PPSS/PE..",
            "OOHH/OOHH/PPSS/PE..",
            "SSS./HOHD/POPH/PO.H",
        ]
        state = picking(cities, ["H H O"] * 4, step=6)
        own = Seat(("H", "H", "O"), leftovers=(Leftover(5, passed, 3),))
        now = facing(structs.replace(state, seats=(own, *state.seats[1:])))
        return Rollouts(now, Random(0)).standings([Pick(("H", "O"))], 50).aim.mean()

    assert lead(("S", "S", "S")) > lead(("D", "D", "D")) + 1


@pytest.mark.parametrize("seats", [2, 3, 7])
def test_the_judge_ranks_every_move_and_has_nothing_to_say_of_a_forced_one(seats):
    for state in playout(Table("two-cities", 1, seats)).sample():
        now = facing(state, effort=0.05)
        verdict = JUDGE(now, Random(0), now.legal[-1] if now.legal else None)
        assert {each.move for each in verdict} == (set(now.legal) if now.legal[1:] else set())
        values = [each.value for each in verdict]
        assert values == sorted(values, reverse=True)
        assert all(each.error > 0 for each in verdict[1:])


def test_two_verdicts_differ_by_no_more_than_their_errors_say(monkeypatch):
    monkeypatch.setattr(heats, "MISJUDGED", 0)
    squares = []
    for step in range(6):
        now = facing(play_until(start(5), step), effort=0.1)
        if not (first := JUDGE(now, Random(0), None)):
            continue
        second = {each.move: each for each in JUDGE(now, Random(1), first[0].move)}
        for each in first[1:]:
            best, again = second[first[0].move], second[each.move]
            drift = (first[0].value - each.value) - (best.value - again.value)
            squares.append(drift**2 / (each.error**2 + again.error**2 + best.error**2))
    assert 0.3 < fmean(squares) < 2


def worlds_played(monkeypatch, effort):
    played, standings = [], Rollouts.standings

    def counted(self, moves, worlds):
        played.append(worlds)
        return standings(self, moves, worlds)

    with monkeypatch.context() as patch:
        patch.setattr(Rollouts, "standings", counted)
        now = facing(start(4), effort)
        play(start(4), (0, BOTS["strong"](now, Random(0))))
    return played


def test_it_does_less_work_when_asked(monkeypatch):
    assert worlds_played(monkeypatch, 0.5)[0] == worlds_played(monkeypatch, 1)[0] / 2


def test_a_point_matters_most_when_the_match_is_close():
    def gain(own):
        totals = np.array([[n, 58, 58, 58, n] for n in (own, own + 1)], np.float32)
        before, after = standing.of_seat(totals, 0, 5, standing.doubt(16)).aim
        return after - before

    assert gain(58) > 3
    assert gain(45) == pytest.approx(1, abs=0.01) == gain(70)


def test_of_two_seats_with_one_score_it_prizes_the_higher_other_city():
    def aim(rivals_other):
        totals = np.array([[62, 40, 58, rivals_other, 40, 58]], np.float32)
        return standing.of_seat(totals, 0, 6, standing.doubt(16)).aim[0]

    assert aim(61) > aim(62) + 1 > aim(63) + 2


@pytest.mark.parametrize(
    ("step", "for_a_pick", "for_a_spot"),
    [(0, [1, 2], [1, 2]), (2, [], [3]), (3, [], [4, 5, 6]), (6, [], [])],
)
def test_the_last_tiles_of_a_hand_are_played_on_through_the_next(step, for_a_pick, for_a_spot):
    met = {now.view.phase: now for now, _ in positions_among_normal() if now.view.step == step}
    found = [list(Rollouts(met[phase], Random(0)).later_steps) for phase in ("pick", "place")]
    assert found == [for_a_pick, for_a_spot]


@cache
def positions_among_normal():
    state, rng, met = start(5), Random(0), []
    while awaited := RULES.awaiting(state):
        now = situation(RULES, state, awaited[0], frozenset(range(5)))
        met.append((now, BOTS["normal"](now, rng)))
        state = RULES.apply(state, now.seat, met[-1][1])
    return met


def test_it_foresees_most_picks_of_normal():
    foreseen = []
    for now, move in positions_among_normal():
        if isinstance(move, Pick):
            search = Rollouts(now, Random(0))
            hands = search._deal(1, now.view.step)
            tables = Tables(search.atlas, search.cities[None], 5, np.full((1, 5), CASUAL))
            tiles, _ = taken(hands, tables.choose(hands, np.zeros(hands.shape, np.float32)))
            foreseen.append(sorted(TILES[n] for n in tiles[0, now.seat]) == sorted(move.tiles))
    assert fmean(foreseen) > 0.75


def test_it_guesses_unseen_hands_better_for_what_their_holders_picked():
    state, rng, ratios = start(7), Random(0), []
    while awaited := RULES.awaiting(state):
        now = situation(RULES, state, awaited[0], frozenset(range(7)))
        if now.view.phase == "pick" and state.step in (1, 2, 5, 6):
            search = Rollouts(now, Random(0))
            guessed = search._deal(200, state.step)
            unseen = search.memory.unseen(search.memory.box(state.step))
            for seat in range(now.seat + 1, 7):
                for tile in () if search.memory.known(state.step, seat) else state.seats[seat].hand:
                    foreseen = (guessed[:, seat] == TILES.index(tile)).mean() + 0.001
                    ratios.append(np.log(foreseen * len(unseen) / unseen.count(tile)))
        state = RULES.apply(state, now.seat, BOTS["normal"](now, rng))
    assert fmean(ratios) > 0.05


def test_it_tells_a_seats_style_from_the_spots_that_it_chose():
    assert casual_chances(positions_among_normal()[-1][0].view, trained()).mean() > 0.85
    state, rng = start(6), Random(0)
    while awaited := RULES.awaiting(state):
        now = replace(situation(RULES, state, awaited[0], frozenset(range(6))), effort=0.1)
        state = RULES.apply(state, now.seat, BOTS["strong"](now, rng))
    # A stranger starts at two thirds. The search often strays from its network's first choice.
    assert casual_chances(now.view, trained()).mean() < 0.55


def test_listing_the_bots_does_not_load_the_search():
    probe = "import sys, games.builtin.two_cities.bots; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", probe]).returncode == 0
