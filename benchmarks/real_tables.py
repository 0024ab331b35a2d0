"""How long a convention takes to be paired and shown, and whether a rush of reports is kept.

python -m benchmarks.real_tables [--players 400] [--rounds 3] [--within 10]

It starts its own server: embedded, or on PostgreSQL and Redis when DATABASE_URL is set. Half of the
players have accounts. In each round every table reports at a random moment, with a projector
polling, and the organiser then confirms them all.
"""

import argparse
import random
import re
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.season_start import seconds
from tests.support.client import Client
from tests.support.server import site

EVENT = "events/hall"


def show(client: Client, path: str, seen: str = "") -> str:
    response = client.http.get(f"{client.url}/{EVENT}/{path}", headers={"X-Seen": seen})
    if seen and response.status_code == 503:  # A busy server sheds polls, and pages ask again.
        return ""
    return str(response.raise_for_status().text)


def project(client: Client, done: threading.Event) -> None:
    seen = "nothing"
    while not done.wait(2):
        if found := re.search(r'"X-Seen": "(\w+)"', show(client, "projector/", seen)):
            seen = found[1]


def tables(host: Client, number: int) -> list[dict[str, Any]]:
    found: list[dict[str, Any]] = []
    address = f"{EVENT}/rounds/{number}/tables/"
    while address:
        page = host.get(address)
        found, address = found + page["results"], page["next"]
    return found


def rush(host: Client, phones: dict[str, Client], number: int, within: float) -> None:
    """A table at which nobody has an account takes its slip to the organiser."""
    chance, paired = random.Random(number), tables(host, number)
    sent = {t["number"]: chance.sample(range(35, 65), len(t["seats"])) for t in paired}

    def report(table: dict[str, Any], after: float) -> float:
        phone = next((phones[seat["player"]] for seat in table["seats"] if seat["player"]), host)
        time.sleep(after)
        address = f"{EVENT}/rounds/{number}/tables/{table['number']}/result/"
        return seconds(partial(phone.http.post, address, json={"scores": sent[table["number"]]}))

    done = threading.Event()
    with ThreadPoolExecutor(len(paired) + 1) as pool:
        projector = pool.submit(project, host, done)
        try:
            waits = list(pool.map(report, paired, [chance.uniform(0, within) for _ in paired]))
        finally:
            done.set()
        projector.result()
    stored = tables(host, number)
    kept = sum([seat["score"] for seat in t["seats"]] == sent[t["number"]] for t in stored)
    print(
        f"  {kept} of {len(paired)} reports within {within:g} s were kept, in a median "
        f"{1000 * statistics.median(waits):.0f} ms and at most {1000 * max(waits):.0f} ms"
    )
    if kept < len(paired):
        raise SystemExit("Reports were lost.")
    for table in stored:
        if table["status"] != "confirmed":
            host.post(f"{EVENT}/rounds/{number}/tables/{table['number']}/confirm/")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=400)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--within", type=float, default=10, help="seconds for all to report")
    asked = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder, site(Path(folder)) as server:
        host, *players = server.players(1 + asked.players // 2)
        terms = {"game": "two-cities", "seats": 4, "format": "swiss", "rounds": asked.rounds}
        host.post("events/", slug="hall", name="Hall", venue="in-person", **terms)
        for n in range(asked.players):
            if n % 2:
                players[n // 2].post(f"{EVENT}/join/")
            else:
                host.post(f"{EVENT}/entrants/", name=f"Guest {n}")
        show(host, "projector/")
        for number in range(1, asked.rounds + 1):
            paired = seconds(partial(host.post, f"{EVENT}/rounds/"))
            shown = seconds(partial(show, host, "projector/"))
            print(
                f"round {number} of {asked.players} players: paired in {paired:.2f} s, "
                f"and on the projector after {paired + shown:.2f} s"
            )
            rush(host, {player.name: player for player in players}, number, asked.within)


if __name__ == "__main__":
    main()
