"""Link City: one seat plans where new places belong, and the others guess the plan together."""

from games.rules.link_city.rules import LinkCity
from games.rules.protocol import Game

GAME = Game(slug="link-city", seats=range(2, 7), versions={1: LinkCity()}, luck=None)
