"""Scores for cities written as text."""

from typing import Annotated, NotRequired, TypedDict

from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from accounts.refusal import invalid
from games.boards.two_cities.reasons import REASONS
from games.rules.places import places
from games.rules.protocol import BadNotation
from games.rules.two_cities import notation
from games.rules.two_cities.city import Grid
from games.rules.two_cities.outcomes import outcomes, table_scores
from games.rules.two_cities.scoring import Score


class Question(Struct, forbid_unknown_fields=True):
    cities: Annotated[
        list[str], Meta(min_length=1, max_length=7, examples=[["SSSS/HHOM/OPOO/OPHP"]])
    ]
    """In ring order, each as up to four rows of up to four letters."""


class Placing(TypedDict):
    score: int
    place: int


class Answer(TypedDict):
    cities: list[Score]
    seats: NotRequired[list[Placing]]
    """For 3 to 7 cities."""


def calculate(question: Question) -> Answer:
    grids = [_read(number, text) for number, text in enumerate(question.cities, 1)]
    answer: Answer = {"cities": table_scores(grids)}
    if len(grids) >= 3:
        results = outcomes(grids, len(grids))
        answer["seats"] = [
            {"score": result.score, "place": place}
            for result, place in zip(results, places(results), strict=True)
        ]
    return answer


def _read(number: int, text: str) -> Grid:
    try:
        return notation.read(text)
    except BadNotation as error:
        fault = str(REASONS[error.code]) % error.params
        raise invalid(
            _("City %(number)d: %(fault)s") % {"number": number, "fault": fault}
        ) from None
