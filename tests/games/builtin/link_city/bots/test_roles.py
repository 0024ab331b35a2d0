from itertools import permutations
from random import Random

import pytest
from msgspec.structs import replace

from games.bots.protocol import situation
from games.bots.registry import answer
from games.builtin.link_city.board.reasons import remark_in_words
from games.builtin.link_city.bots import BOTS
from games.builtin.link_city.bots.pairings import fits
from games.builtin.link_city.bots.remarks import Remark
from games.builtin.link_city.bots.sense import load
from games.builtin.link_city.rules.city import Place
from games.builtin.link_city.rules.moves import Bonus, Flip, Miss, Pencil, Plan, Settle, Vote
from games.builtin.link_city.rules.setup import Options
from tests.games.builtin.link_city.rules.positions import RULES, begun, drawn, guessing, until, vote

every_level = pytest.mark.parametrize("level", BOTS)
STRANGE = Options(tuple(f"Zone {number}" for number in range(56)))
TOWN = (
    Place("City Hall", 0, 0, "hall"),
    Place("Café", 0, -1, "start"),
    Place("Hospital", 1, 0, "start"),
    Place("Gym", 0, 1, "start"),
    Place("Courthouse", -1, 0, "start"),
)
PLAIN_HAND = (("Bakery", "Zone 1"), ("Pharmacy", "Zone 2"), ("Yoga studio", "Zone 3"))
OBVIOUS = ("Bakery", "Pharmacy", "Yoga studio")


def asked(state, seat, level="normal", people=(), seed=0):
    bots = frozenset(range(len(state.guesses))) - set(people)
    return answer("link-city", level, situation(RULES, state, seat, bots), Random(seed))


def planning(hand=PLAIN_HAND, seats=3):
    """The cones stand beside the café, the hospital and the gym."""
    state = begun(seats)
    cones, draws = ((0, -2), (2, 0), (0, 2)), (hand, *state.draws[1:])
    return replace(state, city=TOWN, phase="plan", cones=cones, draws=draws)


def planned(state, level, seed=0):
    for flips in range(len(state.cones) + 1):
        said = asked(state, state.mayor, level, seed=seed + flips)
        assert said.remark is None
        state = RULES.apply(state, state.mayor, said.move)
        if isinstance(said.move, Plan):
            return state
    pytest.fail("it turns a tile twice")


@every_level
def test_the_obvious_plan_is_made_and_found(level):
    state = planned(planning(), level)
    assert state.plan == OBVIOUS
    assert asked(state, 1, level).move == Vote(1, OBVIOUS)


@pytest.mark.parametrize("level", ["normal", "strong"])
def test_a_mayor_turns_tiles_to_their_better_sides(level):
    assert planned(planning(tuple(tile[::-1] for tile in PLAIN_HAND)), level).plan == OBVIOUS


def test_only_a_strong_mayor_gives_up_fit_for_a_plan_that_can_be_found():
    deals = [until(begun(seed=bytes([n]) * 32), "plan", Random(n)) for n in range(12)]

    def fit_and_lead(level):
        ranked = [
            sorted(fits(load("themed"), RULES.view(deal, 0), planned(deal, level).plan).values())
            for deal in deals
        ]
        return sum(fit[-1] for fit in ranked), sum(fit[-1] - fit[-2] for fit in ranked)

    normal, strong = fit_and_lead("normal"), fit_and_lead("strong")
    assert strong[0] < normal[0]
    assert strong[1] > normal[1]


@every_level
def test_a_plan_among_equals_follows_no_order(level):
    state = until(RULES.start(bytes(32), 3, STRANGE), "plan")
    plans = {planned(state, level, seed).plan for seed in range(40)}
    assert plans == set(permutations(state.locations))


@every_level
@pytest.mark.parametrize(("people", "table"), [((), "second"), ((0,), None)])
def test_a_guesser_never_reads_a_bot_mayor_from_the_mayors_table(level, people, table):
    sense = load(table or BOTS[level].table)
    assert all(bot.table != "second" for bot in BOTS.values())
    for seed in range(12):
        state = guessing(begun(seed=bytes([seed]) * 32), Random(seed))
        fit = fits(sense, RULES.view(state, 1), state.locations)
        assert fit[asked(state, 1, level, people).move.pairing] == max(fit.values())


def test_a_bot_holds_its_vote_until_a_person_has_shown_a_whole_pairing():
    state = guessing()
    for cone, name in zip(("blue", "orange", "yellow"), state.locations, strict=True):
        assert asked(state, 1, people=[2]).move is None
        state = RULES.apply(state, 2, Pencil(1, cone, name))
    assert isinstance(asked(state, 1, people=[2]).move, Vote)


@pytest.mark.parametrize(
    ("people", "votes", "settled"),
    [
        ([5], "012 012 012 012 210", "210"),
        ([3, 4, 5], "012 012 012 120 120", "120"),
        ([4, 5], "012 012 201 120 201", "201"),
        ([], "012 120 120 120 012", "120"),
    ],
)
def test_a_deputy_settles_on_the_peoples_majority(people, votes, settled):
    state = guessing(planning(seats=6))
    for seat, order in enumerate(votes.split(), start=1):
        state = vote(state, seat, order)
    pairing = tuple(OBVIOUS[int(number)] for number in settled)
    assert asked(state, 1, people=people).move == Settle(1, pairing)


@every_level
def test_cones_go_where_trees_are_many_and_no_two_have_the_same_clues(level):
    state = replace(begun(), city=TOWN)
    while state.phase == "cones":
        state = RULES.apply(state, 1, asked(state, 1, level).move)
    assert all(abs(x) == abs(y) == 1 for x, y in state.cones)

    state = replace(begun(), city=(TOWN[0], replace(TOWN[2], x=5), replace(TOWN[3], y=5)))
    while state.phase == "cones":
        state = RULES.apply(state, 1, asked(state, 1, level).move)
    assert sorted((x > 2, y > 2) for x, y in state.cones) == [(0, 0), (0, 1), (1, 0)]


def revealed(order, city):
    state = vote(guessing(planning(seats=2)), 1, order)
    return replace(state, city=state.city + city)


def test_a_miss_goes_where_it_makes_spots_of_many_trees():
    far = tuple(replace(p, x=p.x + 9) for p in drawn("#.# ... ..#"))
    state = replace(revealed("120", ()), city=(*TOWN[:1], *far))
    state = replace(state, reveals=(replace(state.reveals[0], cones=((0, 1), (1, 0), (0, -1))),))
    move = asked(state, 0).move
    assert (move.x, move.y) == (10, 1)


@every_level
def test_a_bonus_tile_takes_the_most_trees(level):
    state = revealed("012", (Place("Zoo", 1, -2, "start"),))
    move = asked(state, 0, level).move
    assert (move.x, move.y) == (1, -1)


def test_a_vote_is_explained_by_its_surest_location():
    remark = asked(guessing(planning()), 1, people=[0]).remark
    assert remark_in_words(remark) == "Yoga studio: beside Gym"


@pytest.mark.parametrize(
    ("remark", "words"),
    [
        (Remark("vote", "Bakery", ("Café", "Market")), "Bakery: beside Café and Market"),
        (Remark("vote", "Bakery", ()), "Only a guess: I see no strong link here."),
        (Remark("plan", "100%s", ("Café",)), "The plan had 100%s beside Café."),
    ],
)
def test_remarks_in_words(remark, words):
    assert remark_in_words(remark) == words


@every_level
@pytest.mark.parametrize("options", [Options(), STRANGE], ids=["our names", "strange names"])
def test_a_mayor_explains_once_a_round_and_only_after_the_reveal(level, options):
    state, explained = RULES.start(bytes(32), 3, options), []
    while awaited := RULES.awaiting(state):
        said = asked(state, awaited[0], level)
        assert said.move in RULES.legal(state, awaited[0]) or isinstance(said.move, Flip)
        if said.remark and awaited[0] == state.mayor:
            assert isinstance(said.move, Miss | Bonus)
            assert said.remark.location in state.reveals[-1].plan
            explained.append(state.round)
        state = RULES.apply(state, awaited[0], said.move)
    assert explained == [1, 2, 3, 4, 5, 6]
