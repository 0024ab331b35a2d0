"""The game's own statistics."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from games.builtin.cities.board.content import BOARD_NAMES, CARD_TEXTS, OBJECTIVE_NAMES
from games.builtin.cities.rules.objectives import BOARDS
from games.sdk.board import Figure


def _rings(breakdown: Any) -> list[tuple[str, float]]:
    paid = zip(BOARDS[breakdown["board"]], breakdown["objectives"], strict=True)
    return [(objective.id, points > 0) for objective, points in paid]


FIGURES = (
    Figure(
        "cards",
        _("What a card is worth"),
        CARD_TEXTS,
        lambda breakdown: breakdown["card_points"].items(),
        description=_("The points that it paid to those who took it."),
        ranked=True,
    ),
    Figure(
        "objectives",
        _("Objectives reached"),
        OBJECTIVE_NAMES,
        _rings,
        description=_("How often a player scored a ring on it, when it was on the board."),
        share=True,
        ranked=True,
    ),
    Figure(
        "boards",
        _("Scores by city board"),
        BOARD_NAMES,
        lambda breakdown: [(breakdown["board"], breakdown["total"])],
        ranked=True,
    ),
)
