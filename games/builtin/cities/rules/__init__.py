"""Cities: seats take turns to draft tiles, buildings, features and the cards that score them."""

from games.builtin.cities.rules.rules import Cities
from games.sdk import Game

GAME = Game(slug="cities", seats=range(2, 5), versions={1: Cities()}, luck=5.5, order=2)
