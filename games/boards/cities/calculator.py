"""The score of a city written as text."""

from typing import Annotated, Any

from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from accounts.refusal import invalid
from accounts.untrusted import shaped
from games.boards.cities.reasons import REASONS
from games.rules.cities import notation
from games.rules.cities.cards import CARDS
from games.rules.cities.objectives import BOARDS
from games.rules.cities.scoring import card_points, score
from games.rules.protocol import BadNotation


class Question(Struct, forbid_unknown_fields=True):
    city: Annotated[list[str], Meta(min_length=1)]
    cards: Annotated[list[str], Meta(max_length=len(CARDS))] = []


def calculate(body: Any) -> dict[str, Any]:
    question: Question = shaped(body, Question, "body")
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
