from django.utils.translation import gettext_lazy as _

from games.boards.board import Board
from games.boards.two_cities.calculator import calculate, pad
from games.boards.two_cities.reasons import REASONS
from games.boards.two_cities.recap import CATEGORIES, recap
from games.boards.two_cities.scenery import SCENERY
from games.boards.two_cities.tiebreaks import tiebreaks
from games.rules.two_cities import GAME

BOARD = Board(
    game=GAME,
    title=_("Between Two Cities"),
    tagline=_("Build one city with each neighbour. Only the weaker of the two counts."),
    minutes=20,
    usual_seats=4,
    reasons=REASONS,
    recap=recap,
    scenery=SCENERY,
    categories=CATEGORIES,
    tiebreaks=tiebreaks,
    calculator=calculate,
    score_pad=pad,
)
