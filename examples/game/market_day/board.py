"""The game's words for the site. Its script and pages are in `static/` and `templates/`."""

from typing import TypedDict

from django.utils.translation import gettext_lazy as _

from games.sdk.board import Board, Figure
from market_day.rules import DAYS, GAME, HOME_BONUS


class Content(TypedDict):
    days: int
    home_bonus: int


def content() -> Content:
    return {"days": DAYS, "home_bonus": HOME_BONUS}


BOARD = Board(
    game=GAME,
    title=_("Market Day"),
    tagline=_("Follow the crowd, but not the other traders. Where will you set up your stall?"),
    minutes=5,
    usual_seats=3,
    reasons={"already_chosen": _("You have chosen a square for today.")},
    content=content,
    figures=[
        Figure(
            "points",
            _("Where points come from"),
            {"sales": _("Sales"), "bonus": _("Days at home")},
            lambda breakdown: breakdown.items(),
        )
    ],
)
