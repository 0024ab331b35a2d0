"""A circuit's table: the sum of each player's best few events."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from accounts.lib import name_keys
from accounts.lib.lookups import among
from accounts.models import Player
from leaderboards.clubs.models import Circuit
from leaderboards.competitions import versions
from leaderboards.competitions.models import Competition
from leaderboards.competitions.points import Standing, as_prizes
from leaderboards.events.progress import Progress
from leaderboards.in_person.names import across_events

Person = int | str
"""An account's id, or with no account the spelling of a name, which is unique in each event."""


class Result(NamedTuple):
    event: Competition
    rank: int
    points: Fraction
    counted: bool = False


@dataclass
class Row:
    name: str
    player: Player | None
    points: Fraction
    results: list[Result]
    rank: int = 0

    def __str__(self) -> str:
        return self.name


def events_of(circuit: Circuit) -> list[Competition]:
    return list(circuit.events.order_by("id"))


def standings(circuit: Circuit, events: Sequence[Competition]) -> list[Row]:
    """Best first. Equal points share a rank. An event that is being played counts as it stands."""
    begun = [e for e in events if e.status in (e.Status.PLAYING, e.Status.FINISHED)]
    prizes = as_prizes(circuit.points or ())
    results: dict[Person, list[Result]] = defaultdict(list)
    names: dict[Person, str] = {}
    for event, version in zip(begun, versions.of_each(begun), strict=True):
        for person, name, standing in _took_part(event, repr(version)):
            points = _by_rank(standing, prizes) if prizes else standing.points
            results[person].append(Result(event, standing.rank, points))
            names[person] = name
    accounts = Player.objects.filter(pk__in=among([p for p in results if isinstance(p, int)]))
    players: dict[Person, Player] = {player.pk: player for player in accounts}

    def row(person: Person) -> Row:
        best = sorted(results[person], key=lambda result: -result.points)[: circuit.best_of]
        counted = {result.event.pk for result in best}
        player = players.get(person)
        return Row(
            player.username if player else names[person],
            player,
            sum((result.points for result in best), Fraction()),
            [result._replace(counted=result.event.pk in counted) for result in results[person]],
        )

    rows = sorted(map(row, results), key=lambda each: (-each.points, each.name.casefold()))
    ranks: dict[Fraction, int] = {}
    for number, each in enumerate(rows, 1):
        each.rank = ranks.setdefault(each.points, number)
    return rows


def _by_rank(standing: Standing[int], prizes: Sequence[Fraction]) -> Fraction:
    """Forfeits and byes alone earn nothing."""
    earns = standing.completed and standing.rank <= len(prizes)
    return prizes[standing.rank - 1] if earns else Fraction()


@lru_cache(maxsize=512)
def _took_part(event: Competition, _version: str) -> list[tuple[Person, str, Standing[int]]]:
    """Kept by version, so that a result in tonight's event works out no other again."""
    progress = Progress(event)
    guests = across_events(progress.entries.values())
    rows = [(guests.get(r.who, ""), r) for r in progress.standings if r.played or r.points]
    return [
        (progress.entries[row.who].player_id or name_keys.spelling(name), name, row)
        for name, row in rows
    ]
