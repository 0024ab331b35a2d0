"""What the room is told: who sits where, for a phone, the wall and the projector."""

from typing import NamedTuple

from leaderboards.competitions import versions
from leaderboards.competitions.models import Competition
from leaderboards.events.progress import Progress
from leaderboards.in_person import names


class Place(NamedTuple):
    name: str
    entry: int
    table: int | None
    """None for a bye."""
    seat: int
    """From 1."""
    playing: bool


def by_name(event: Competition, number: int) -> list[Place]:
    """Everyone in that round, in the order of the alphabet."""

    def places() -> list[Place]:
        sittings, named = Progress(event).rounds[number - 1], names.of(event)
        listed = (
            Place(named[entry], entry, sitting.number, seat, sitting.status == "playing")
            for sitting in sittings
            for seat, entry in enumerate(sitting.lineup, 1)
        )
        return sorted(listed, key=lambda place: names.plain(place.name))

    return versions.cached(("names", event.pk, number), versions.of(event), places)


def by_table(places: list[Place]) -> list[tuple[int | None, list[Place]]]:
    """The same places at each table in turn, with the byes last."""
    tables: dict[int | None, list[Place]] = {}
    for place in sorted(places, key=lambda place: (not place.table, place.table, place.seat)):
        tables.setdefault(place.table, []).append(place)
    return list(tables.items())
