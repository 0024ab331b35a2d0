"""A site as `scripts/write_fixture.py` writes it, and what to do with one that was opened again."""

import gzip
import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.support.server import Server

NAMES = ("ada", "bo", "cy")
BANK = 30 * 24 * 3600

_CHECKS = """
from django.core.management import call_command
call_command("verify_matches")
call_command("rebuild_ratings", check=True)
"""


class StoredSite:
    def __init__(self, packed):
        self.packed = packed
        self.facts = json.loads(packed.with_suffix("").with_suffix(".json").read_text())
        matches = self.facts["matches"]
        self.running = {k: match for k, match in matches.items() if match["status"] == "playing"}

    def unpack(self, folder, days_ago=400):
        """A server for a copy, not yet started. It was last up longer ago than any clock lasts."""
        (folder / "data").mkdir(parents=True)
        (folder / "data/plaza.sqlite3").write_bytes(gzip.decompress(self.packed.read_bytes()))
        gap = days_ago * 24 * 3600
        sql(folder, f"UPDATE games_uptime SET seen = seen - {gap}, lost = lost - {gap}")
        return Server(folder)

    def play_on(self, server):
        """No clock has lost time, each match ends, and all that is stored then holds together."""
        people = dict(zip(NAMES, sign_in(server), strict=True))
        for match, facts in self.running.items():
            assert all(c["remaining"] > BANK - 3600 for c in people["ada"].view(match)["clocks"])
            seated = [people[name] for name, *_ in facts["seats"] if name in people]
            with ThreadPoolExecutor() as pool:
                for playing in [pool.submit(person.play, match) for person in seated]:
                    assert not any(seat["forfeit"] for seat in playing.result()["seats"])
        assert "All agree" in server.manage("shell", "-c", _CHECKS).stdout
        assert not server.errors()


def sign_in(server):
    return [server.client(name, f"fixture-{name}") for name in NAMES]


def sql(folder, statement):
    with closing(sqlite3.connect(folder / "data/plaza.sqlite3")) as database, database:
        return database.execute(statement).fetchall()
