from django.utils.translation import gettext_lazy as _

from games.builtin.two_cities.board.calculator import calculate, pad
from games.builtin.two_cities.board.figures import FIGURES
from games.builtin.two_cities.board.reasons import REASONS, tiebreak_rule, tiebreaks
from games.builtin.two_cities.board.recap import CATEGORIES, recap
from games.builtin.two_cities.board.scenery import SCENERY
from games.builtin.two_cities.rules import GAME
from games.sdk.board import Board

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
    figures=FIGURES,
    tiebreaks=tiebreaks,
    tiebreak_rule=tiebreak_rule,
    plausible_scores=lambda seats: range(161 if seats == 2 else 81),  # Two add up their cities.
    calculator=calculate,
    score_pad=pad,
)
