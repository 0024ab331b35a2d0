from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.builtin.cities.board.content import content
from games.builtin.cities.rules.state import State, Turn
from games.sdk.board import Categories, Played, Recap

_PARTS = {
    "rings": _("Objectives"),
    "parks": _("Parks"),
    "water": _("Water"),
    "monuments": _("Monuments"),
    "cards": _("Cards"),
}
_TAKEN = {
    "tiles": _("Tile from slot %d"),
    "features": _("Features from slot %d"),
    "pieces": _("Pieces from slot %d"),
}

_ROUND = pgettext_lazy("within a match", "Round %d")


def recap(played: Played) -> Recap:
    state: State = played.state
    cards: dict[str, str] = {card["id"]: card["text"] for card in content()["cards"]}

    def taken(number: int, turn: Turn) -> str:
        if turn.row == "cards":
            return str(_("Card: %s")) % cards[state.markets[number]["cards"][turn.slot][0]]
        return _TAKEN[turn.row] % (turn.slot + 1)

    def own(number: int) -> list[str]:
        turns = state.turns[number * state.round_length :][: state.round_length]
        return [taken(number, turn) for turn in turns if turn.seat == played.seat]

    return Recap(
        [(name, played.breakdown[part]) for part, name in _PARTS.items()],
        [(_ROUND % (number + 1), own(number)) for number in range(len(state.markets))],
        ["/".join(played.breakdown["city"])],
    )


def _points(breakdown: Any) -> dict[str, float]:
    return {part: breakdown[part] for part in _PARTS}


CATEGORIES = Categories(_("Points in a match"), _PARTS, _points)
