from django import forms
from django.utils.translation import gettext_lazy as _

from games.boards.board import Board
from games.boards.cities.calculator import calculate
from games.boards.cities.content import BOARD_NAMES, content
from games.boards.cities.reasons import REASONS
from games.boards.cities.recap import CATEGORIES, recap
from games.boards.cities.scenery import SCENERY
from games.rules.cities import GAME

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
    tiebreaks=lambda _seats: {
        "rings": _("%(ahead)s is ahead of %(behind)s on points from rings, %(more)s to %(less)s.")
    },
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
