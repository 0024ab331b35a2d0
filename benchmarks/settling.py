"""How soon ratings find simulated players of known skill. See docs/engineers/tuning.md."""

import argparse
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from math import inf, log, sqrt
from random import Random
from statistics import correlation, fmean, median, pstdev
from typing import Any

from openskill.models import BradleyTerryFull, BradleyTerryPart

from games.arena.report import table
from games.rules.protocol import USUAL_BOT_RATINGS
from games.rules.registry import GAMES
from leaderboards.ratings.skill import (
    NEWCOMER,
    POINTS_A_UNIT,
    Skill,
    fixed,
    is_provisional,
    rate,
)

Rate = Callable[[Sequence[Skill], Sequence[int], float], list[Skill]]

BOT_SKILLS = {level: fixed(shown) for level, shown in USUAL_BOT_RATINGS.items()}
NORMAL = BOT_SKILLS["normal"]
MATCHES = 50
FIELD = 84
FIELD_MATCHES = 70
FIELD_SPREAD = 300 / POINTS_A_UNIT
"""The standard deviation of skill in a mixed field. `easy` and `strong` are three of them apart."""


@dataclass(frozen=True)
class Model:
    rate: Rate
    newcomer: Skill = NEWCOMER
    caution: int = 0
    """How many deviations under the mean the shown number is."""
    provisional: Callable[[int, float], bool] = is_provisional

    def shown(self, skill: Skill) -> float:
        """On the scale where `normal` has 1970."""
        gap = (skill.mu - NORMAL.mu) - self.caution * (skill.sigma - NORMAL.sigma)
        return NORMAL.shown + POINTS_A_UNIT * gap


def unweighted(build: Callable[[float], BradleyTerryFull | BradleyTerryPart]) -> Rate:
    """One of the library's models, as it comes."""

    def rate_plainly(skills: Sequence[Skill], places: Sequence[int], luck: float) -> list[Skill]:
        model: Any = build(luck)
        teams = [[model.rating(*skill)] for skill in skills]
        rated = model.rate(teams, ranks=[float(place) for place in places])
        return [Skill(member.mu, member.sigma) for (member,) in rated]

    return rate_plainly


_AVERAGED = unweighted(lambda luck: BradleyTerryPart(beta=luck, window_size=7))
_SUMMED = unweighted(lambda luck: BradleyTerryFull(beta=luck))

IN_USE = Model(rate)
FIRST_RELEASE = Model(_AVERAGED, Skill(25, 25 / 3), 2, lambda matches, _sigma: matches < 10)
MODELS = {
    "0.1.0: averaged, 250, cautious": FIRST_RELEASE,
    "Summed, 250, cautious": replace(FIRST_RELEASE, rate=_SUMMED),
    "Summed, 450": Model(_SUMMED),
    "Weighted, 250": Model(rate, NEWCOMER._replace(sigma=250 / POINTS_A_UNIT)),
    "In use: weighted, 450": IN_USE,
    "Weighted, 600": Model(rate, NEWCOMER._replace(sigma=600 / POINTS_A_UNIT)),
}


def finish(truths: Sequence[float], luck: float, chance: Random) -> list[int]:
    """The places of one match. Each seat has one performance: its skill, and one draw of noise.

    With Gumbel noise of this scale, one seat is above another exactly as often as
    `benchmarks.luck` fitted. A seat's results against the others share its draw, as in real play.
    """
    scale = sqrt(2 * luck**2 + 2 * NORMAL.sigma**2)
    played = [truth - scale * log(chance.expovariate(1)) for truth in truths]
    return [1 + sum(other > own for other in played) for own in played]


def against_bots(
    model: Model, luck: float, seats: int, chance: Random, level: str = "normal"
) -> Iterator[Skill]:
    """After each match, the rating of a newcomer as good as a level, with bots of every level."""
    skill, levels = model.newcomer, list(BOT_SKILLS.values())
    while True:
        bots = chance.choices(levels, k=seats - 1)
        places = finish([BOT_SKILLS[level].mu, *(bot.mu for bot in bots)], luck, chance)
        skill = model.rate([skill, *bots], places, luck)[0]
        yield skill


def careers(
    model: Model, luck: float, seats: int, players: int, seed: int, level: str = "normal"
) -> list[list[Skill]]:
    """Every model meets the same tables and results."""
    return [
        list(islice(against_bots(model, luck, seats, Random(f"{seed}/{n}"), level), MATCHES))
        for n in range(players)
    ]


@dataclass(frozen=True)
class Field:
    """People who all began as newcomers, and met at random tables."""

    model: Model
    truths: list[float]
    histories: list[list[Skill]]

    def order(self, matches: Sequence[int]) -> float:
        """Spearman's correlation of skill with the number shown after each of `matches` in turn."""
        shown = [self.model.shown(own[n - 1]) for own, n in zip(self.histories, cycle(matches))]
        return correlation(_ranks(self.truths), _ranks(shown))

    def settling(self) -> Iterator[tuple[int, float]]:
        """For each rating that stopped being provisional: when, and its error then, in points."""
        for truth, own in zip(self.truths, self.histories, strict=True):
            for matches, skill in enumerate(own, 1):
                if not self.model.provisional(matches, skill.sigma):
                    yield matches, self.model.shown(skill) - Skill(truth, 0).shown
                    break


def mixed_field(model: Model, luck: float, seats: int, seed: int) -> Field:
    chance, size = Random(seed), FIELD - FIELD % seats
    truths = [chance.gauss(NEWCOMER.mu, FIELD_SPREAD) for _ in range(size)]
    histories = [[model.newcomer] for _ in truths]
    for _ in range(FIELD_MATCHES):
        drawn = chance.sample(range(size), size)
        for first in range(0, size, seats):
            seated = drawn[first : first + seats]
            places = finish([truths[each] for each in seated], luck, chance)
            after = model.rate([histories[each][-1] for each in seated], places, luck)
            for each, skill in zip(seated, after, strict=True):
                histories[each].append(skill)
    return Field(model, truths, [own[1:] for own in histories])


def _ranks(values: Sequence[float]) -> list[int]:
    return [sum(other < value for other in values) for value in values]


def measure(model: Model, luck: float, seats: int, players: int, seed: int) -> list[str]:
    shown = [[*map(model.shown, own)] for own in careers(model, luck, seats, players, seed)]
    last = [own[-1] for own in shown]
    fields = [mixed_field(model, luck, seats, seed + n) for n in range(max(players // 50, 1))]

    def order(matches: Sequence[int]) -> str:
        return f"{fmean(field.order(matches) for field in fields):.3f}"

    def first_win() -> float:
        won = model.rate([model.newcomer] * seats, range(1, seats + 1), luck)[0]
        return model.shown(won) - model.shown(model.newcomer)

    settled = [each for field in fields for each in field.settling()]
    unsettled = sum(len(field.truths) for field in fields) - len(settled)
    needed = median([matches for matches, _error in settled] + [inf] * unsettled)
    return [
        f"{fmean(own[9] for own in shown):.0f}",
        f"{fmean(last):.0f}",
        f"{pstdev(last):.0f}",
        order([10]),
        order([MATCHES]),
        order(range(10, MATCHES + 1)),
        f"{first_win():+.0f}",
        f"{fmean(abs(own[-1] - own[-2]) for own in shown):.0f}",
        f"{needed:.0f}" if needed < inf else f"over {FIELD_MATCHES}",
        f"{sqrt(fmean(error**2 for _, error in settled)):.0f}" if needed < inf else "",
    ]


COLUMNS = {
    "After 10": "the mean rating of players as good as `normal` (1970), with bots of every level",
    "After 50": "the same",
    "Spread": "the standard deviation of those ratings after 50 matches",
    "Order 10": "Spearman's correlation of rating and skill in a mixed field, after 10 matches",
    "Order 50": "the same",
    "Order 10-50": "the same, where players have had from 10 to 50 matches",
    "First win": "what a newcomer gains by winning among newcomers",
    "Swing": "the mean change in the 50th match",
    "Settles": "the median number of matches in the mixed field until it is not provisional",
    "Error": "the root mean square error of the rating at that moment",
}


def main() -> None:
    lucks = {slug: game.luck for slug, game in GAMES.items() if game.luck}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=lucks, help="by default every rated game")
    parser.add_argument("--seats", type=int, help="by default every size of table")
    parser.add_argument("--players", type=int, default=500, help="with a mixed field for each 50")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    tables = [
        (slug, seats)
        for slug in lucks
        for seats in GAMES[slug].seats
        if given.game in (None, slug) and given.seats in (None, seats)
    ]
    if not tables:
        parser.error(f"No table of {given.game or 'a rated game'} has {given.seats} seats.")
    if given.players < 1:
        parser.error(f"Simulate at least 1 player, not {given.players}.")
    print("\n".join(f"{name}: {meaning}." for name, meaning in COLUMNS.items()))
    for slug, seats in tables:
        rows = [
            [name, *measure(model, lucks[slug], seats, given.players, given.seed)]
            for name, model in MODELS.items()
        ]
        print(f"\n{slug}, {seats} seats\n\n{table(('Model', *COLUMNS), rows)}", flush=True)


if __name__ == "__main__":
    main()
