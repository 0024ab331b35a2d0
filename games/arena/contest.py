"""A line-up of bots plays many matches, and moves one seat along for each."""

from collections import Counter
from dataclasses import dataclass

from games.arena import estimates, outside
from games.arena.bout import Bout
from games.arena.cores import play_all
from games.arena.errors import ArenaError
from games.arena.estimates import Estimate
from games.bots.protocol import LEVELS
from games.bots.registry import bots_of
from games.rules.registry import GAMES

MOST_MATCHES = 100_000


@dataclass(frozen=True)
class Standing:
    level: str
    win_share: Estimate
    mean_score: Estimate
    p95_move_ms: float


@dataclass(frozen=True)
class Contest:
    game: str
    levels: tuple[str, ...]
    matches: int
    seed: int = 0

    def __post_init__(self) -> None:
        if self.game not in GAMES:
            raise ArenaError(f"There is no game {self.game!r}. Choose from {', '.join(GAMES)}.")
        offered, seats = bots_of(self.game), GAMES[self.game].seats
        for level in self.levels:
            if outside.is_outside(level):
                outside.load(level)
            elif level not in offered:
                fault = f"{self.game} has no bot" if level in LEVELS else "There is no level"
                raise ArenaError(
                    f"{fault} {level!r}. Choose from {', '.join(offered)}. "
                    "Name a bot of your own as module:function."
                )
        if len(self.levels) not in seats:
            limits = f"{seats[0]} to {seats[-1]}"
            raise ArenaError(f"{self.game} seats {limits} bots, not {len(self.levels)}.")
        if not 1 <= self.matches <= MOST_MATCHES:
            raise ArenaError(f"Play 1 to {MOST_MATCHES:,} matches, not {self.matches}.")

    def seat_of(self, bot: int, match: int) -> int:
        return (bot + match) % len(self.levels)

    def bout(self, match: int) -> Bout:
        seated = {self.seat_of(bot, match): level for bot, level in enumerate(self.levels)}
        levels = tuple(seated[seat] for seat in sorted(seated))
        return Bout(self.game, levels, f"{self.seed}/{match}")

    def standings(self, cores: int | None = None) -> list[Standing]:
        """Plays every match. The bots come back in the order given."""
        wins: list[list[float]] = [[] for _ in self.levels]
        scores: list[list[float]] = [[] for _ in self.levels]
        thinking: list[Counter[int]] = [Counter() for _ in self.levels]
        bouts = [self.bout(match) for match in range(self.matches)]
        for match, played in enumerate(play_all(bouts, cores)):
            for bot in range(len(self.levels)):
                seat = self.seat_of(bot, match)
                wins[bot].append(played.wins[seat])
                scores[bot].append(played.outcomes[seat].score)
                thinking[bot].update(played.thinking[seat])
        return [
            Standing(
                level,
                estimates.share(wins[bot]),
                estimates.mean(scores[bot]),
                estimates.percentile(thinking[bot], 95) / 1000,
            )
            for bot, level in enumerate(self.levels)
        ]
