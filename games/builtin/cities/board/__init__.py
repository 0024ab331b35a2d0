from django import forms
from django.utils.translation import gettext_lazy as _

from games.builtin.cities.board.calculator import calculate
from games.builtin.cities.board.content import BOARD_NAMES, content
from games.builtin.cities.board.figures import FIGURES
from games.builtin.cities.board.reasons import REASONS
from games.builtin.cities.board.recap import CATEGORIES, recap
from games.builtin.cities.board.scenery import SCENERY
from games.builtin.cities.rules import GAME
from games.sdk.board import Board

BOARD = Board(
    game=GAME,
    title=_("Cities"),
    tagline=_("Draft the land, the towers and the cards that decide what they are worth."),
    minutes=30,
    usual_seats=3,
    reasons=REASONS,
    recap=recap,
    scenery=SCENERY,
    categories=CATEGORIES,
    figures=FIGURES,
    tiebreaks=lambda _seats: {
        "rings": _("%(ahead)s is ahead of %(behind)s on points from rings, %(more)s to %(less)s.")
    },
    tiebreak_rule=lambda _seats: _("More points from rings wins."),
    plausible_scores=lambda _seats: range(201),
    calculator=calculate,
    content=content,
    option_fields={
        "board": forms.ChoiceField(
            label=_("City board"),
            choices=[("", _("Drawn at random")), *BOARD_NAMES.items()],
            required=False,
            help_text=_("A match on a chosen board is unrated."),
        )
    },
)
