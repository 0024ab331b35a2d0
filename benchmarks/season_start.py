"""How long a large league takes to start a season, and to show its page.

python -m benchmarks.season_start [--players 1000] [--game two-cities] [--seats 4]

It starts its own server: embedded, or on PostgreSQL and Redis when DATABASE_URL is set. The second
season also has the first one's results to read. Those are written, not played.
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tests.support.server import site

_ENTER = """
from django.utils import timezone
from accounts.models import Player
from leaderboards.models import Competition, Entry
league = Competition.objects.get()
players = Player.objects.bulk_create(Player(username=f"player{{n}}") for n in range({players}))
Entry.objects.bulk_create(
    Entry(competition=league, player=player, state="entered", joined_at=timezone.now(),
          team=f"team{{n // league.seats}}" if league.in_teams else "")
    for n, player in enumerate(players)
)
"""

_DECIDE = """
from django.db import transaction
from django.db.models import F
from games.models import Match, Seat
from leaderboards.competitions.fixtures import copy_result
Seat.objects.update(place=F("number") + 1, score=60 - 5 * F("number") - F("id") % 5)
Match.objects.update(status="finished", sealed=False, deadline=None)
with transaction.atomic():
    for match in Match.objects.all():
        copy_result(match, match.load_seats())
"""


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--game", default="two-cities")
    parser.add_argument("--seats", type=int, default=4)
    asked = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder, site(Path(folder)) as server:
        (host,) = server.players(1)
        host.post("leagues/", slug="large", name="Large", game=asked.game, seats=asked.seats)
        server.manage("shell", "-v0", "-c", _ENTER.format(players=asked.players))
        for number in (1, 2):
            taken = seconds(partial(host.post, "leagues/large/seasons/"))
            print(f"season {number} of {asked.players} players started in {taken:.2f} s")
            server.manage("shell", "-v0", "-c", _DECIDE)

        def show() -> None:
            host.http.get(f"{server.url}/leagues/large/").raise_for_status()

        first, *later = (1000 * seconds(show) for _ in range(10))
        print(f"its page: {first:.0f} ms at first, then a median {statistics.median(later):.0f} ms")


if __name__ == "__main__":
    main()
