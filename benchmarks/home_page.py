"""How long the home page takes for a player with many running matches.

python -m benchmarks.home_page [--matches 50] [--leagues 3] [--players 100]

It starts its own server: embedded, or on PostgreSQL and Redis when DATABASE_URL is set. The player
is in every league, and friendlies of all the games make up the rest.
"""

import argparse
import statistics
import tempfile
from itertools import cycle
from pathlib import Path

from benchmarks.season_start import seconds
from tests.support.server import site

CLOCK = {"bank": 2 * 86400, "increment": 3600}

_ENTER = """
from django.test import Client
from django.utils import timezone
from accounts.models import Player
from leaderboards.models import Competition, Entry
players = Player.objects.bulk_create(Player(username=f"player{{n}}") for n in range({others}))
Entry.objects.bulk_create(
    Entry(competition=league, player=player, state="entered", joined_at=timezone.now())
    for league in Competition.objects.all() for player in players
)
browser = Client()
browser.force_login(Player.objects.get(username="{reader}"))
print(browser.session.session_key)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=50)
    parser.add_argument("--leagues", type=int, default=3)
    parser.add_argument("--players", type=int, default=100, help="in each league")
    asked = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder, site(Path(folder)) as server:
        reader, *rivals = server.players(3)
        slugs = [f"league-{n}" for n in range(asked.leagues)]
        for slug in slugs:
            terms = {"game": "two-cities", "seats": 4, "clock": CLOCK, "stage_minutes": 7 * 1440}
            reader.post("leagues/", slug=slug, name=slug, **terms)
            reader.post(f"leagues/{slug}/join/")
        script = _ENTER.format(others=asked.players - 1, reader=reader.name)
        session = server.manage("shell", "-v0", "-c", script).stdout.strip()
        for slug in slugs:
            reader.post(f"leagues/{slug}/seasons/")
        games = cycle(game["id"] for game in reader.get("games/")["results"])
        for _ in range(asked.matches - len(reader.get("me/matches/")["results"])):
            reader.open_table(*rivals, game=next(games), clock=CLOCK)
        browser, cookie = server.client().http, {"Cookie": f"sessionid={session}"}

        def show() -> None:
            page = browser.get(f"{server.url}/", headers=cookie)
            assert page.text.count('id="table-') == asked.matches

        first, *later = (1000 * seconds(show) for _ in range(101))
        median, slow = statistics.median(later), statistics.quantiles(later, n=20)[-1]
        print(f"{asked.matches} matches: {first:.0f} ms at first")
        print(f"then a median {median:.0f} ms, and {slow:.0f} ms at the 95th percentile")


if __name__ == "__main__":
    main()
