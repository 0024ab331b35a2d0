"""Link City: one seat plans where new places belong, and the others guess the plan together."""

from games.builtin.link_city.rules.rules import LinkCity
from games.sdk import Game

GAME = Game(slug="link-city", seats=range(2, 7), versions={1: LinkCity()}, luck=None, order=3)
