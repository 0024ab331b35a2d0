"""How long a move takes to reach every seat of one table, over real sockets.

python -m benchmarks.one_table [--seats 4] [--matches 5]

It starts its own server: embedded, or on PostgreSQL and Redis when DATABASE_URL is set.
"""

import argparse
import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from tests.support.server import site


def timings(server: Any, game: str, seats: int, chance: random.Random) -> Iterator[float]:
    """For each move of a match, the milliseconds from sending it to the last seat having it."""
    people = server.players(seats)
    match = people[0].open_table(*people[1:], game=game, seed=chance.randbytes(32).hex())
    with ExitStack() as stack:
        sockets = [stack.enter_context(person.socket(match)) for person in people]
        views = [socket.receive() for socket in sockets]
        while awaiting := views[0]["awaiting"]:
            seat = chance.choice(awaiting)
            move = chance.choice(views[seat]["legal"])
            sent = time.perf_counter()
            sockets[seat].send(type="move", turn=views[seat]["turn"], move=move)
            views = [socket.receive() for socket in sockets]
            yield (time.perf_counter() - sent) * 1000
            time.sleep(0.02)


class BusyBots:
    """Keeps tables of nothing but bots playing at full speed, so that bots always think."""

    def __init__(self, server: Any, game: str, tables: int) -> None:
        (self.host,) = server.players(1)
        self.game, self.tables = game, tables

    def top_up(self) -> None:
        running = len(self.host.get("me/matches/")["results"])
        for _ in range(self.tables - running):
            match = self.host.open_table(game=self.game, bots=["normal"] * 3)
            self.host.post(f"matches/{match}/resign/")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="two-cities")
    parser.add_argument("--seats", type=int, default=4)
    parser.add_argument("--matches", type=int, default=5)
    asked = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder, site(Path(folder)) as server:
        for label, tables in (("alone", 0), ("while bots think", 4)):
            bots, chance = BusyBots(server, asked.game, tables), random.Random(0)
            taken = []
            for _ in range(asked.matches):
                bots.top_up()
                for milliseconds in timings(server, asked.game, asked.seats, chance):
                    taken.append(milliseconds)
                    if len(taken) % 10 == 0:
                        bots.top_up()
            cuts = statistics.quantiles(taken, n=100)
            print(f"{label}: median {cuts[49]:.1f} ms, p95 {cuts[94]:.1f} ms, {len(taken)} moves")


if __name__ == "__main__":
    main()
