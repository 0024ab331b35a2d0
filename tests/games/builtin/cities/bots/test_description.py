"""The fast arithmetic of the strong bot agrees with the rules."""

from random import Random

from games.builtin.cities.bots.strong import goals, parts
from games.builtin.cities.bots.strong.goals import OBJECTIVES
from games.builtin.cities.bots.strong.taste import FLAGS, outlook_of, packed
from games.builtin.cities.rules import placing
from games.builtin.cities.rules.cards import CARDS
from games.builtin.cities.rules.city import City
from games.builtin.cities.rules.components import COLOURS, FEATURES, TILES, turned
from games.builtin.cities.rules.scoring import score
from games.builtin.cities.rules.spaces import each
from tests.games.builtin.cities.rules.positions import RULES, begun, drawn


def any_city(rng):
    """Some lean to one ground, since real tiles seldom meet an objective by chance."""
    city, grounds = City(), rng.choice(["RYGBwp", "RYGBRYGBwp", "RRRYwp", "Rwwwp", "RYGBppp", ""])
    for _ in range(rng.choice([1, 3, 6, 9, 9, 9])):
        tile = "".join(rng.choices(grounds, k=4)) if grounds else rng.choice(TILES)
        spot = rng.choice(placing.tile_spots(city.tiled)) if city.tiled else (0, 0)
        city = placing.with_tile(city, turned(tile, rng.randrange(4)), *spot)
    for item in rng.choices(FEATURES, k=rng.randrange(30)) + [*COLOURS] * rng.randrange(16):
        if room := list(each(placing.room_for(city, item))):
            city = placing.with_item(city, item, rng.choice(room))
    return city


def sample():
    rng = Random(0)
    rare = (
        "w R2 Y3 G4 B3 R2 / p p p p p p",
        "R2 w / Y3 w / G4 w / B3 w / R2 w / R2 w",
        "R2 Y3 G4 B4 R2 w / p p p p p p",
        "R1 R2 R3 R4 / w w w w / Y1 Y2 Y3 Y4 / p p p p",
        "R1 R1 R1 R1 R1 p / Y1 Y1 Y1 Y1 Y1 p",
        "R1 R1 R1 R1 R1 R1 / w w w w w w / Y1 Y1 Y1 Y1 Y1 Y1 / p p p p p p",
        "w w w w w w / R2 R2 R2 R2 R2 R2 / p p p p p p / Y2 Y2 Y2 Y2 Y2 Y2 / w w w w w w",
    )
    return [*map(drawn, rare), *(any_city(rng) for _ in range(400))]


def test_the_fast_score_is_the_plain_one():
    rng, outlook = Random(0), outlook_of(RULES.view(begun(), 0), 0)
    closed = tuple(race._replace(ring=0) for race in outlook.races)
    for city in sample():
        cards = rng.sample(list(CARDS), 12)
        holding_them = outlook._replace(held=sum(FLAGS[card] for card in cards), races=closed)
        points, described = parts.describe(packed(city), holding_them)
        assert points == score(city, cards).total
        assert [len(part) for part in described] == [parts.WIDTH] * parts.PARTS


def test_the_fast_objectives_are_met_when_the_plain_ones_are():
    ever_met = set()
    for city in sample():
        for goal, objective in enumerate(OBJECTIVES):
            met = objective.measure(city).count >= objective.need
            assert (goals.signs(goal, packed(city))[0] >= objective.need) == met, objective.id
            ever_met |= {objective} if met else set()
    assert ever_met == set(OBJECTIVES)
