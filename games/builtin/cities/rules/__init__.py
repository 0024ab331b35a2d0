"""Cities: seats take turns to draft tiles, buildings, features and the cards that score them."""

from games.builtin.cities.rules.components import STARTING_TILES, STARTING_TILES_V1
from games.builtin.cities.rules.rules import Cities
from games.sdk import Game

GAME = Game(
    slug="cities",
    seats=range(2, 5),
    versions={1: Cities(STARTING_TILES_V1), 2: Cities(STARTING_TILES)},
    luck=5.5,
    order=2,
    bot_ratings={"easy": 1250, "normal": 1970, "strong": 2580},
)
