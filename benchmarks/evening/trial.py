"""What every part is given: a site, the sizes to try, and a count of what went wrong."""

import json
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from benchmarks.speed.plaza import Plaza

GAME, SEATS, MOVES_A_MATCH = "two-cities", 4, 84
PASSWORD = "three quiet lanterns"


@dataclass(frozen=True)
class Scale:
    """Times are in seconds."""

    players: int = 400
    spectators: int = 300
    rounds: int = 3
    pace: float = 5
    arrival: float = 60
    """Everyone arrives within this time."""
    entry_limit: float = 300
    """Whoever is not in by then gives up."""
    wait_limit: float = 120
    """For a response, a start, or work in the background."""
    interval: float = 10
    """Before each round, with everyone's page open. The standings are reloaded within it too."""
    quiet: float = 3
    """A season has started once it has made no match for this long."""
    league: int = 2000
    history: int = 20_000
    bot_tables: int = 50
    bot_seconds: float = 90
    cities_seats: int = 4
    between_visits: float = 65
    one_site: bool = False
    """Whether the parts share a site, which saves starting one for each."""


SMALL = Scale(
    players=4,
    spectators=2,
    rounds=1,
    pace=0.01,
    arrival=0.2,
    entry_limit=60,
    wait_limit=20,
    interval=0.3,
    quiet=0.3,
    league=8,
    history=20,
    bot_tables=2,
    bot_seconds=2,
    cities_seats=2,
    between_visits=0,
    one_site=True,
)


@dataclass
class Trial:
    site: Plaza
    scale: Scale
    trouble: Counter[str] = field(default_factory=Counter)
    """How often each refusal or time-out was met."""

    @property
    def url(self) -> str:
        return str(self.site.server.url)

    def stock(self, job: str, *arguments: object) -> Any:
        return json.loads(self.site.stock(job, *arguments, package="benchmarks.evening"))


def percentile(values: Sequence[float], percent: int) -> float:
    """By nearest rank, so it is always a value that was seen."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def spread(seconds: Sequence[float]) -> str:
    if not seconds:
        return "None was timed"
    median, p99, most = (duration(percentile(seconds, percent)) for percent in (50, 99, 100))
    return f"Median {median}, p99 {p99}, longest {most}, of {len(seconds):,}"
