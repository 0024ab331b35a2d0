"""Between Two Cities: a simultaneous draft in which each city is built by two neighbours."""

from games.rules.protocol import Game
from games.rules.two_cities.rules import TwoCities

GAME = Game(slug="two-cities", seats=range(2, 8), versions={1: TwoCities()}, luck=16.6, ring=True)
