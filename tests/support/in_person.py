"""An event at real tables, for tests that run in process."""

from leaderboards.competitions import entries, fixtures, founding, stages
from leaderboards.in_person import guests
from tests.support.cast import Person


def found(organiser, accounts=0, names=0, **more):
    """The accounts are `p0`, `p1` and so on, and the rest `Guest 0`, `Guest 1` and so on."""
    fields = {"slug": "cup", "name": "Cup", "game": "two-cities", "seats": 4, "format": "swiss"}
    event = founding.found_event(organiser.player, venue="in-person", **fields | more)
    for n in range(accounts):
        entries.join(event, Person(f"p{n}").player, f"Team {n // event.seats}")
    for n in range(names):
        guests.enter(event, organiser.player, f"Guest {n}", f"Team {(accounts + n) // event.seats}")
    return event


def seating(event):
    """The names at each table of the latest round, by its number. A bye's is None."""
    tables = event.stages.last().fixtures.prefetch_related("seats__entry__player")
    return {table.number: [seat.entry.name for seat in table.seats.all()] for table in tables}


def finish_round(event):
    """Each table ends in the order of its seats."""
    for table in event.stages.last().fixtures.filter(status="playing"):
        results = [fixtures.SeatResult(60 - n, n + 1) for n in range(table.seats.count())]
        fixtures.record(table, "counted", results)
    stages.end_if_played(event)
    event.refresh_from_db()
