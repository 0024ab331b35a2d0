"""Which slot to take: each is tried against many guesses at how the round will go on."""

from collections.abc import Mapping, Sequence
from math import exp, hypot, sqrt
from random import Random
from statistics import fmean

from games.builtin.cities.bots.strong.draft import Gains, Wishes, play_out, wishes
from games.builtin.cities.bots.strong.prospects import Prospect, guesses, means
from games.builtin.cities.rules.moves import Take
from games.builtin.cities.rules.view import View
from games.sdk import Appraisal, without

ROUNDS = 32
"""How often the rest of the round is played out."""
FINALISTS, WITHIN = 4, 1.5
"""How many takes get a second look, and how many points behind the best they may be."""
SPITE = 0.7
"""What a point for the rivals, shared among them, counts against one of the seat's own."""


class Search:
    def __init__(self, view: View, seat: int, rng: Random, effort: float) -> None:
        self.effort = effort
        self.guessed, self.own = guesses(view, rng, effort), Prospect.of(view, seat)
        self.gains = self.own.gains(self.guessed)
        self.mean = means(self.gains)
        others = [(seat + n) % len(view.seats) for n in range(1, len(view.seats))]
        rivals = [Prospect.of(view, other) for other in others]
        tastes = [self._taste_of(rival) for rival in rivals]
        self.weights = [*self._spite(view, others, rivals), 1.0]
        self.tables: list[list[Wishes]] = [
            [wishes(taste, rival.due, rng) for taste, rival in zip(tastes, rivals, strict=True)]
            for _ in range(max(round(ROUNDS * effort), 4))
        ]

    def appraise(self, wanted: Take | None = None) -> list[Appraisal]:
        """The finalists, and the wanted take, best first."""
        results = {take: self._results(take, self.mean) for take in self.mean}
        rough = {take: fmean(each) for take, each in results.items()}
        ranked = sorted(rough, key=rough.__getitem__, reverse=True)
        close = [take for take in ranked if rough[take] > rough[ranked[0]] - WITHIN]
        finalists = close[: max(round(FINALISTS * self.effort), 1)]
        if wanted and wanted not in finalists:
            finalists.append(wanted)
        if len(finalists) > 1 and len(self.own.due) > 1:
            results |= {take: self._second_look(take) for take in finalists}
        finalists.sort(key=lambda take: -fmean(results[take]))
        return [
            Appraisal(take, fmean(results[take]), self._error(take, finalists[0], results))
            for take in finalists
        ]

    def _results(self, take: Take, later: Gains) -> list[float]:
        own, gain = wishes(later, without(self.own.due, take.row)), self.mean[take]
        return [gain + play_out(take, [*rivals, own], self.weights) for rivals in self.tables]

    def _second_look(self, take: Take) -> list[float]:
        """Weighs the other slots again with this one in the city, so that it sees what combines."""
        outcomes, mean = self.gains[take], self.mean[take]
        typical = min(range(len(outcomes)), key=lambda n: abs(outcomes[n] - mean))
        then = self.own.taking(take.row, self.guessed[take][typical])
        others = {other: ways for other, ways in self.guessed.items() if other != take}
        later = {
            # Two guesses at a hidden slot are enough to tell how its worth has changed.
            other: self.mean[other] + fmean(each) - fmean(self.gains[other][: len(each)])
            for other, each in then.gains(others, 2).items()
        }
        return self._results(take, later)

    def _taste_of(self, rival: Prospect) -> Gains:
        if self.effort < 0.3:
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


def _of_the_mean(sample: Sequence[float]) -> float:
    middle = fmean(sample)
    return sqrt(fmean([(x - middle) ** 2 for x in sample]) / max(len(sample) - 1, 1))
