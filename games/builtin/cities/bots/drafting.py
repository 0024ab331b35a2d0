"""What each slot is worth, and which row cannot wait."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from games.builtin.cities.bots.plans import Plans
from games.builtin.cities.rules.cards import CARDS
from games.builtin.cities.rules.components import COLOURS
from games.builtin.cities.rules.market import Row
from games.builtin.cities.rules.view import View

STAR = 1.0
"""The worth of going first in the next round."""
HASTE: dict[Row, float] = {"tiles": 0.6, "features": 0.1, "cards": 0.05, "pieces": 0.0}
"""All else being equal, a tile comes first, since it makes room for the rest."""


def slot_worths(view: View, row: Row, plans: Plans) -> dict[int, float]:
    """Of the free slots in a row. Only their differences mean anything."""
    free = {n: slot.items for n, slot in enumerate(view.market[row]) if slot.taken_by is None}
    if len(free) == 1:
        return dict.fromkeys(free, 0.0)
    shown = [item for slot in view.market[row] for item in slot.items if item]

    def worth(items: Sequence[str]) -> float:
        if row == "cards":
            return sum(plans.taste.card(plans.city, card) for card in items)
        if row == "tiles" and items:
            return max(plans.lays(items[0]).values()) - plans.worth(plans.city)
        return plans.value(plans.layout(items)) - plans.worth(plans.city)

    def unseen() -> float:
        # To weigh every tile or feature would be slow, and those in the row are a fair sample.
        stack = _unseen_cards(view) if row == "cards" else COLOURS if row == "pieces" else shown
        star = STAR / 2 if row == "pieces" and view.round < view.rounds else 0
        return fmean(worth([item]) for item in stack) + star

    return {
        slot: worth([item for item in items if item])
        + (items.count(None) * unseen() if None in items else 0)
        for slot, items in free.items()
    }


def urgency(view: View, seat: int, row: Row, worths: Mapping[int, float]) -> float:
    """What the seat should expect to lose by leaving this row until its next turn."""
    best, *others = sorted(worths.values(), reverse=True)
    rivals = [other.takes_left for n, other in enumerate(view.seats) if n != seat]
    takes = sum(left[row] / sum(left.values()) for left in rivals if left[row])
    if not others:
        return HASTE[row]
    # A slot that is good for one seat tends to be good for another.
    gone = min(1.3 * takes / len(worths), 1)
    return HASTE[row] + gone * (best - fmean([others[0], *others[:2]])) * 3


def _unseen_cards(view: View) -> list[str]:
    seen = {card.id for seat in view.seats for card in seat.cards} | {c.id for c in view.offers}
    return [card for card in CARDS if card not in seen]
