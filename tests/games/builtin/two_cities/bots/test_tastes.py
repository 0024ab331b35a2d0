from random import Random
from statistics import mean

from games.bots.protocol import situation
from games.builtin.two_cities.bots import BOTS
from games.builtin.two_cities.rules.moves import Pick
from games.rules.protocol import NoOptions
from tests.games.builtin.two_cities.rules.positions import RULES, picking, placing

# A shop would add 6 to the first and 5 to the second, which is far behind.
STRONG, WEAK = "SSS./DEMB/PPHH/HHO.", "SS.O/DDOO/PFPF/FPF."


def answer(level, state, seat, rng):
    return BOTS[level](situation(RULES, state, seat, frozenset(range(len(state.seats)))), rng)


def city_given_the_shop(level, state):
    move = answer(level, state, 0, Random(0))
    (other,) = set(RULES.view(state, 0).seats[0].owes) - {move.city}
    return move.city if move.tile == "S" else other


def test_normal_helps_its_weaker_city_where_easy_grabs_the_points():
    state = placing([STRONG, ".", WEAK], ["S D", "H H", "H H"], step=6)
    assert city_given_the_shop("normal", state) == 2
    assert city_given_the_shop("easy", state) == 0


def test_with_two_seats_normal_plays_for_the_sum():
    state = placing([STRONG, WEAK, ".", "."], ["S D", "H H"], step=13)
    assert city_given_the_shop("normal", state) == 0


def test_normal_picks_what_its_cities_lack():
    state = picking(
        ["SSS./OOHH/PPOO/FDH.", ".", "DEM./OOHH/PPOO/FSH."], ["S B F", "H H", "H H"], step=6
    )
    assert answer("normal", state, 0, Random(0)) == Pick(("S", "B"))


def scores(levels, number):
    state, rng = RULES.start(number.to_bytes(32), len(levels), NoOptions()), Random(number)
    while awaited := RULES.awaiting(state):
        seat = rng.choice(awaited)
        state = RULES.apply(state, seat, answer(levels[seat], state, seat, rng))
    return [outcome.score for outcome in RULES.result(state)]


def test_normal_outbuilds_easy():
    # At two seats nobody shares a city, so a few matches tell.
    matches = [scores(["normal", "easy"], number) for number in range(8)]
    normal, easy = map(mean, zip(*matches, strict=True))
    assert normal > easy + 4
    assert normal > 2 * 54
