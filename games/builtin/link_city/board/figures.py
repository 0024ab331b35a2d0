"""The game's own statistics."""

from collections.abc import Iterator
from typing import Any

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games.builtin.link_city.rules.state import ROUNDS
from games.sdk.board import Figure


def _guesses(breakdown: Any) -> Iterator[tuple[str, float]]:
    for number, tally in enumerate(breakdown["rounds"], 1):
        yield from ((str(number), cone < tally["matches"]) for cone in range(tally["cones"]))


FIGURES = (
    Figure(
        "rounds",
        _("Places matched, by round"),
        {str(n): format_lazy(_("Round {number}"), number=n) for n in range(1, ROUNDS + 1)},
        _guesses,
        description=_("How often the team put a place where the mayor had planned it."),
        share=True,
    ),
)
