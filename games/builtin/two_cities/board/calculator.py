"""Scores for cities written as text."""

from typing import Annotated, NotRequired, TypedDict

from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from games.builtin.two_cities.board.reasons import REASONS
from games.builtin.two_cities.rules import GAME, notation
from games.builtin.two_cities.rules.city import Grid
from games.builtin.two_cities.rules.outcomes import outcomes, table_scores, tiebreak_names
from games.builtin.two_cities.rules.ring import builders, city_count
from games.builtin.two_cities.rules.scoring import Reason, Score, explain, factory_rates
from games.sdk import BadNotation, places
from games.sdk.board import Tiebreak, deciding, invalid


class Question(Struct, forbid_unknown_fields=True):
    cities: Annotated[
        list[str], Meta(min_length=1, max_length=7, examples=[["SSSS/HHOM/OPOO/OPHP"]])
    ]
    """In ring order, each as up to four rows of up to four letters."""
    seats: Annotated[int, Meta(ge=2, le=7)] | None = None
    """Needed only for two, who build four cities: the first seat's pair, then the second's."""
    explain: bool = False
    """Adds `reasons` and `tiebreaks` to the answer."""


class Placing(TypedDict):
    score: int
    place: int


class Answer(TypedDict):
    cities: list[Score]
    seats: NotRequired[list[Placing]]
    """For 3 to 7 cities."""
    reasons: NotRequired[list[list[Reason]]]
    """Where each city's points come from."""
    tiebreaks: NotRequired[list[Tiebreak]]


class Pad(TypedDict):
    builders: dict[int, list[tuple[int, ...]]]
    """For each number of seats, who builds each city."""


def pad() -> Pad:
    return {
        "builders": {
            seats: [builders(city, seats) for city in range(city_count(seats))]
            for seats in GAME.seats
        }
    }


def calculate(question: Question) -> Answer:
    grids = [_read(number, text) for number, text in enumerate(question.cities, 1)]
    if question.seats and city_count(question.seats) != len(grids):
        words = _("%(seats)d seats build %(cities)d cities.")
        raise invalid(words % {"seats": question.seats, "cities": city_count(question.seats)})
    answer: Answer = {"cities": table_scores(grids)}
    results = outcomes(grids, question.seats or len(grids)) if len(grids) >= 3 else ()
    if results:
        answer["seats"] = [
            {"score": result.score, "place": place}
            for result, place in zip(results, places(results), strict=True)
        ]
    if question.explain:
        rated = zip(grids, factory_rates(grids), strict=True)
        answer["reasons"] = [list(explain(grid, rate)) for grid, rate in rated]
        answer["tiebreaks"] = deciding(dict(enumerate(results)), tiebreak_names(len(results)))
    return answer


def _read(number: int, text: str) -> Grid:
    try:
        return notation.read(text)
    except BadNotation as error:
        fault = str(REASONS[error.code]) % error.params
        raise invalid(
            _("City %(number)d: %(fault)s") % {"number": number, "fault": fault}
        ) from None
