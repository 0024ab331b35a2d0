"""Plays every match of a bot account at once, in any game. Make `choose` cleverer.

pip install httpx websockets
PLAZA_TOKEN=plaza_... python examples/bot.py http://127.0.0.1:8000
"""

import json
import os
import random
import sys
import time
from typing import Any

import httpx
from websockets.sync.client import connect


def choose(match: dict[str, Any]) -> Any:
    return random.choice(match["legal"])


def take_turn(api: httpx.Client, match: dict[str, Any]) -> None:
    """One move. If another is due, the socket says so."""
    path = f"matches/{match['id']}"
    while match["legal"]:
        answer = api.post(f"{path}/moves/", json={"turn": match["turn"], "move": choose(match)})
        code = None if answer.is_success else answer.json()["code"]
        if code in (None, "turn_conflict", "not_seated"):
            return  # Done, now or before, or the clock has run out.
        if code not in ("illegal_move", "throttled", "unavailable"):
            sys.exit(answer.json()["detail"])
        # A partner has taken the spot, or we are to wait. Either way, look again.
        time.sleep(int(answer.headers.get("Retry-After", 0)))
        match = api.get(f"{path}/view/").raise_for_status().json()


def play(site: str, token: str) -> None:
    headers = {"Authorization": f"Bearer {token}"}
    api = httpx.Client(base_url=f"{site}/api/v1/", headers=headers, timeout=60)
    address = site.replace("http", "ws", 1) + "/ws/me/"
    with connect(address, additional_headers=headers, max_queue=None) as socket:
        for news in map(json.loads, socket):
            if news["type"] == "turn":
                take_turn(api, news["match"])
            elif news["type"] == "end":
                match = news["match"]
                print(match["id"], "place", match["seats"][match["seat"]]["place"], flush=True)
            elif news["type"] == "error":
                sys.exit(news["detail"])


if __name__ == "__main__":
    if len(sys.argv) != 2 or "PLAZA_TOKEN" not in os.environ:
        sys.exit(__doc__)
    play(sys.argv[1], os.environ["PLAZA_TOKEN"])
