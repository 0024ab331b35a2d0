"""Between Two Cities: a simultaneous draft in which each city is built by two neighbours."""

from games.builtin.two_cities.rules.rules import TwoCities
from games.sdk import Game

GAME = Game(
    slug="two-cities",
    seats=range(2, 8),
    versions={1: TwoCities()},
    luck=16.6,
    ring=True,
    order=1,
    bot_ratings={"easy": 1370, "normal": 1970, "strong": 2360},
)
