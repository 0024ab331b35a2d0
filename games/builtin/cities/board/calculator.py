"""The score of a city written as text."""

from typing import Annotated, TypedDict

from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from games.builtin.cities.board.reasons import REASONS
from games.builtin.cities.rules import notation
from games.builtin.cities.rules.cards import CARDS
from games.builtin.cities.rules.objectives import BOARDS
from games.builtin.cities.rules.scoring import card_points, score
from games.sdk import BadNotation
from games.sdk.board import invalid


class Question(Struct, forbid_unknown_fields=True):
    city: Annotated[list[str], Meta(min_length=1, examples=[["p:tree R2 w"]])]
    """Rows of spaces, up to 10 by 10."""
    cards: Annotated[list[str], Meta(max_length=len(CARDS))] = []
    """Ids from `GET games/cities/`."""


class Answer(TypedDict):
    parks: int
    water: int
    monuments: int
    cards: int
    total: int
    card_points: dict[str, int]
    objectives_met: list[str]
    """Of any city board. They add nothing to `total`, since their points depend on the race."""


def calculate(question: Question) -> Answer:
    try:
        city = notation.read(question.city)
    except BadNotation as error:
        raise invalid(str(REASONS[error.code]) % error.params) from None
    for card in question.cards:
        if card not in CARDS:
            raise invalid(_("There is no card “%s”. GET games/cities/ lists them.") % card[:40])
        if question.cards.count(card) > 1:
            raise invalid(_("The card “%s” is named twice, and the deck has one.") % card)
    points = score(city, question.cards)
    objectives = [objective for board in BOARDS.values() for objective in board]
    return {
        "parks": points.parks,
        "water": points.water,
        "monuments": points.monuments,
        "cards": points.cards,
        "total": points.total,
        "card_points": {card: card_points(city, card) for card in question.cards},
        "objectives_met": [each.id for each in objectives if each.measure(city).count >= each.need],
    }
