"""Plays every match of a bot account at once, in any game. Make `choose` cleverer.

pip install httpx websockets; PLAZA_TOKEN=plaza_... python bot.py http://127.0.0.1:8000
"""

import json
import os
import random
import sys
import time
from typing import Any

import httpx
from websockets import ConnectionClosed, InvalidHandshake
from websockets.sync.client import connect


def choose(match: dict[str, Any]) -> Any:
    return random.choice(match["legal"])


def take_turn(api: httpx.Client, match: dict[str, Any]) -> None:
    path = f"matches/{match['id']}"
    while match["legal"]:
        sent = api.post(f"{path}/moves/", json={"turn": match["turn"], "move": choose(match)})
        if sent.status_code in (429, 500, 502, 503, 504):
            sent.raise_for_status()  # To connect again after a pause.
        if sent.is_success or sent.json()["code"] in ("turn_conflict", "not_seated"):
            return  # Done, now or before, or the clock has run out.
        if sent.json()["code"] != "illegal_move":
            sys.exit(sent.json()["detail"])
        match = api.get(f"{path}/view/").raise_for_status().json()  # A partner took the spot.


def play(api: httpx.Client, address: str, headers: dict[str, str]) -> None:
    with connect(address, additional_headers=headers, max_queue=None) as socket:
        for news in map(json.loads, socket):  # It begins with every turn that is waiting.
            match = news.get("match")
            if news["type"] == "turn":
                take_turn(api, match)
            elif news["type"] == "end":
                print(match["id"], "place", match["seats"][match["seat"]]["place"], flush=True)
            elif news["type"] == "error" and "retry_after" not in news:
                sys.exit(news["detail"])


if __name__ == "__main__":
    if len(sys.argv) != 2 or "PLAZA_TOKEN" not in os.environ:
        sys.exit(__doc__)
    site, auth = sys.argv[1].rstrip("/"), {"Authorization": f"Bearer {os.environ['PLAZA_TOKEN']}"}
    api = httpx.Client(base_url=f"{site}/api/v1/", headers=auth, timeout=60)
    while True:
        try:
            play(api, site.replace("http", "ws", 1) + "/ws/me/", auth)
        except (OSError, httpx.HTTPError, ConnectionClosed, InvalidHandshake) as error:
            print("Trying again:", error, file=sys.stderr)
        time.sleep(2)
