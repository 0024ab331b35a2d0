"""From the scores that people give for a real table to a result for each seat."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError, invalid
from games.boards.registry import BOARDS
from leaderboards.competitions.fixtures import SeatResult
from leaderboards.in_person.tables import RealTable

LARGEST = 99_999


def read(
    table: RealTable,
    scores: Sequence[int],
    places: Sequence[int] | None = None,
    forfeits: Collection[int] = (),
    checked: bool = False,
) -> list[SeatResult]:
    """Without `places`, equal scores share one. A seat among `forfeits` scores 0, and is last."""
    event, size = table.fixture.stage.competition, len(table.entries)
    if event.in_teams and len(scores) == 1:
        scores = [*scores] * size
    if len(scores) != size:
        raise invalid(_("scores: Give %d scores, one for each seat in order.") % size)
    if any(abs(score) > LARGEST for score in scores):
        raise invalid(_("scores: A score is from -%(most)d to %(most)d.") % {"most": LARGEST})
    if not set(forfeits) <= set(range(size)):
        raise invalid(_("forfeits: Give the numbers of seats, from 0 to %d.") % (size - 1))
    if event.in_teams:
        if len(set(scores)) > 1:
            raise invalid(_("scores: A team has one score, so give every seat the same."))
        forfeits, places = range(size) if forfeits else (), places or [1] * size
    played = {seat: score for seat, score in enumerate(scores) if seat not in forfeits}
    marks = places if places and len(places) == size and not event.in_teams else [0] * size
    earned = placed(played, marks)
    if places is not None and list(places) != earned:
        words = _(
            "places: They may only part equal scores. Give one for each seat, from 1, "
            "as in %(example)s."
        )
        raise invalid(words % {"example": ", ".join(map(str, earned))})
    if not checked:
        _question(table, played)
    return [SeatResult(played.get(n, 0), earned[n], n not in played) for n in range(size)]


def placed(played: dict[int, int], marks: Sequence[int]) -> list[int]:
    """Each seat's place, from the scores of those who played. The lower mark wins a tie."""
    merits = [(0, -played[n], mark) if n in played else (1,) for n, mark in enumerate(marks)]
    return [1 + sum(other < own for other in merits) for own in merits]


def plausible(game: str, players: int) -> range:
    board = BOARDS[game]
    if board.plausible_scores is None:
        return range(-LARGEST, LARGEST + 1)
    return board.plausible_scores(max(players, board.min_seats))


def _question(table: RealTable, played: dict[int, int]) -> None:
    game = table.fixture.stage.competition.game
    usual = plausible(game, len(played))
    for seat, score in played.items():
        if score not in usual:
            words = _("scores: Is %(score)d right for %(name)s? Scores run from %(a)d to %(b)d.")
            facts = {"score": score, "name": table.entries[seat], "a": usual[0], "b": usual[-1]}
            raise RequestError(400, "implausible_score", words % facts)
