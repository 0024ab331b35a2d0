"""Which slot to take: each is tried against many guesses at how the round will go on."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from math import exp, hypot, sqrt
from random import Random
from statistics import fmean

from games.builtin.cities.bots.strong.draft import (
    COMBINED,
    Appetite,
    Gains,
    Wishes,
    play_out,
    wishes,
)
from games.builtin.cities.bots.strong.prospects import Prospect, guesses, means
from games.builtin.cities.rules.market import Row
from games.builtin.cities.rules.moves import Take
from games.builtin.cities.rules.view import View
from games.sdk import Appraisal, without

ROUNDS = 48
"""How often the rest of the round is played out."""
FINALISTS, WITHIN = 4, 1.5
"""How many takes get a second look, and how many points behind the best they may be."""
SPITE = 0.4
"""What a point for the rivals, shared among them, counts against one of the seat's own."""
HURRIED = 0.3
"""Under this effort it looks neither at what rivals want, nor at other rows a second time."""


class Search:
    def __init__(self, view: View, seat: int, rng: Random, effort: float) -> None:
        self.effort = effort
        self.guessed, self.own = guesses(view, rng, effort), Prospect.of(view, seat)
        self.gains = self.own.gains(self.guessed)
        self.mean = means(self.gains)
        others = [(seat + n) % len(view.seats) for n in range(1, len(view.seats))]
        rivals = [Prospect.of(view, other) for other in others]
        tastes = [self._taste_of(rival) for rival in rivals]
        self.weights = self._spite(view, others, rivals)
        self.tables: list[list[Wishes]] = [
            [wishes(taste, rival.due, rng) for taste, rival in zip(tastes, rivals, strict=True)]
            for _ in range(max(round(ROUNDS * effort), 4))
        ]

    def appraise(self, wanted: Take | None = None) -> list[Appraisal]:
        """The finalists, and the wanted take, best first."""
        plain = Appetite(self.mean, {})
        results = {take: self._results(take, self._rows(take, plain), plain) for take in self.mean}
        finalists = self._finalists({take: fmean(each) for take, each in results.items()})
        if wanted and wanted not in finalists:
            finalists.append(wanted)
        if len(finalists) > 1 and len(self.own.due) > 1:
            seen = {take: self._second_look(take) for take in finalists}
            alike = {row: _by_row(seen, row) for row in self.own.due}
            own = Appetite(self.mean, {take: seen.get(take, alike[take.row]) for take in self.mean})
            results |= {take: self._in_best_order(take, own) for take in finalists}
        finalists.sort(key=lambda take: -fmean(results[take]))
        return [
            Appraisal(take, fmean(results[take]), self._error(take, finalists[0], results))
            for take in finalists
        ]

    def _finalists(self, rough: Gains) -> list[Take]:
        """The best few. Each row's best comes too, since the order of the rows may turn it all."""
        ranked = sorted(rough, key=rough.__getitem__, reverse=True)
        close = [take for take in ranked if rough[take] > rough[ranked[0]] - WITHIN]
        leaders = {take.row: take for take in reversed(ranked) if self.effort >= HURRIED}
        best_few = close[: max(round(FINALISTS * self.effort), 1)]
        return list(dict.fromkeys([*best_few, *leaders.values()]))

    def _rows(self, first: Take, own: Appetite) -> list[Row]:
        """Those left after it, the most urgent first."""
        later = wishes(own.after([first]), without(self.own.due, first.row))
        return [slots[0].row for slots in later.turns]

    def _results(self, take: Take, rows: Sequence[Row], own: Appetite) -> list[float]:
        return [play_out(take, rows, own, rivals, self.weights) for rivals in self.tables]

    def _in_best_order(self, take: Take, own: Appetite) -> list[float]:
        rows = self._rows(take, own)
        orders = dict.fromkeys((*soon, *rows[COMBINED:]) for soon in permutations(rows[:COMBINED]))
        return max((self._results(take, order, own) for order in orders), key=fmean)

    def _second_look(self, take: Take) -> Gains:
        """What this slot adds to the gain of each of the others, once it is in the city."""
        outcomes, mean = self.gains[take], self.mean[take]
        typical = min(range(len(outcomes)), key=lambda n: abs(outcomes[n] - mean))
        then = self.own.taking(take.row, self.guessed[take][typical])
        others = {other: ways for other, ways in self.guessed.items() if other != take}
        return {
            # Two guesses at a hidden slot are enough to tell how its worth has changed.
            other: fmean(each) - fmean(self.gains[other][: len(each)])
            for other, each in then.gains(others, 2).items()
        }

    def _taste_of(self, rival: Prospect) -> Gains:
        if self.effort < HURRIED:
            return {take: 0.0 for take in self.guessed if take.row in rival.due}
        return means(rival.gains(self.guessed, 1))

    def _spite(self, view: View, others: Sequence[int], rivals: Sequence[Prospect]) -> list[float]:
        """It grudges the likely winner most."""
        finals = [r.worth + view.seats[n].score.rings for n, r in zip(others, rivals, strict=True)]
        doubt = 2 + self.own.takes / 4
        odds = [exp((final - max(finals)) / doubt) for final in finals]
        return [-SPITE * chance / sum(odds) for chance in odds]

    def _error(self, take: Take, best: Take, results: Mapping[Take, Sequence[float]]) -> float:
        """Of sampling alone: the rounds played out, and the guesses at what lies face down."""
        if take == best:
            return 0.0
        gaps = [a - b for a, b in zip(results[best], results[take], strict=True)]
        return hypot(*map(_of_the_mean, (gaps, self.gains[take], self.gains[best])))


def _by_row(changes: Mapping[Take, Gains], row: Row) -> Gains:
    """For a take with no second look: what those of its row add to each row, on average."""
    pairs = [pair for take, each in changes.items() if take.row == row for pair in each.items()]
    return {take: fmean(n for other, n in pairs if other.row == take.row) for take, _ in pairs}


def _of_the_mean(sample: Sequence[float]) -> float:
    middle = fmean(sample)
    return sqrt(fmean([(x - middle) ** 2 for x in sample]) / max(len(sample) - 1, 1))
