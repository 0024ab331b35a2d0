from django.utils.translation import gettext_lazy as _

from games.boards.board import Board
from games.boards.link_city.content import content
from games.boards.link_city.reasons import REASONS
from games.rules.link_city import GAME

BOARD = Board(
    game=GAME,
    title=_("Link City"),
    tagline=_("Where would the mayor put the bakery? Talk it over, and grow one city together."),
    minutes=20,
    usual_seats=2,
    reasons=REASONS,
    content=content,
)
