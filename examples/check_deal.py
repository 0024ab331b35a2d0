"""Checks that all that was dealt in a match came from its seed, in any game. See docs/deal.md.

python examples/check_deal.py http://127.0.0.1:8000 MATCH [THE COMMITMENT YOU SAW BEFORE PLAY]
"""

import hashlib
import hmac
import json
import struct
import sys
from collections.abc import Iterable, Iterator
from itertools import count, groupby, islice
from typing import Any
from urllib.request import urlopen

SINGLES = "S" * 16 + "F" * 16 + "P" * 16 + "O" * 20 + "H" * 20 + "DEMB" * 5
DUPLEXES = "EF FO FS HP HB OH OS DP PF PO SM SH F/E F/O H/O H/S O/P O/S D/H P/F P/H M/P S/F S/B"
SLOTS = {"cards": [1] * 4, "tiles": [1] * 4, "features": [2, 1, 1, 2], "pieces": [4, 3, 3, 2]}
Draws = Iterator[tuple[Any, Any]]  # What the match showed, and what the seed gives.


def shuffled(seed: bytes, name: str, items: Iterable[Any]) -> Iterator[Any]:
    blocks = (hmac.digest(seed, f"{name}:{block}".encode(), "sha256") for block in count())
    stack, words = list(items), (word for block in blocks for word in struct.unpack(">8I", block))
    for i in reversed(range(1, len(stack))):
        j = next(word for word in words if word < 2**32 - 2**32 % (i + 1)) % (i + 1)
        stack[i], stack[j] = stack[j], stack[i]
    return iter(stack)


def first_of_each(field: str, views: list[Any]) -> list[Any]:
    return [next(alike) for _, alike in groupby(views, lambda view: view[field])]


def two_cities(seed: bytes, views: list[Any], box: Any, options: Any) -> Draws:
    singles = shuffled(seed, "singles", SINGLES)
    duplexes = shuffled(seed, "duplexes", DUPLEXES.split())
    for view in first_of_each("step", views):
        stack, size = (duplexes, 3) if view["round"] == 2 else (singles, 7)
        if len(view["holdings"][0]["hand"]) == size:  # A smaller hand has been passed on.
            yield from ((seat["hand"], sorted(islice(stack, size))) for seat in view["holdings"])


def cities(seed: bytes, views: list[Any], box: Any, options: Any) -> Draws:
    boards = shuffled(seed, "boards", [board["id"] for board in box["boards"]])
    yield views[0]["board"], options.get("board") or next(boards)
    counts = [pair for kind in box["features"].values() for pair in kind.items()]
    rows = {
        "cards": [card["id"] for card in box["cards"]],
        "tiles": box["tiles"],
        "features": [name for name, copies in counts for _ in range(copies)],
        "pieces": [colour for colour in ["red", "yellow", "green", "blue"] for _ in range(25)],
    }
    for row, items in rows.items():
        stack = shuffled(seed, row, items)
        for view in first_of_each("round", views):
            slots = [slot["items"] for slot in view["market"][row]]
            yield slots, [list(islice(stack, size)) for size in SLOTS[row]]


def link_city(seed: bytes, views: list[Any], box: Any, options: Any) -> Draws:
    names = options.get("words") or box["locations"]
    pairs = [names[n : n + 2] for n in range(0, len(names) - 1, 2)]
    sides = shuffled(seed, "sides", [False, True] * len(pairs))
    tiles = (tile[::-1] if next(sides) else tile for tile in shuffled(seed, "locations", pairs))
    yield [place["name"] for place in views[0]["city"][1:]], [face for face, _ in islice(tiles, 4)]
    for view in first_of_each("round", views):
        yield view["hand"], list(islice(tiles, 4))[: len(view["cones"])]
    bonuses = list(shuffled(seed, "bonuses", box["bonuses"]))
    for view in first_of_each("bonus", views):
        if view["bonus"]:  # Each perfect round takes one, even if it has nowhere to go.
            yield view["bonus"], bonuses[sum(r["plan"] == r["guess"] for r in view["reveals"]) - 1]


def check(site: str, match_id: str, commitment: str = "") -> None:
    def get(path: str) -> Any:
        try:
            with urlopen(f"{site}/api/v1/{path}", timeout=60) as answer:
                return json.load(answer)
        except OSError as error:
            sys.exit(f"Cannot read {path}: {error}")

    if "seed" not in (match := get(f"matches/{match_id}/")):
        sys.exit("Name a finished match.")
    seed, game = bytes.fromhex(match["seed"]), match["game"]
    if hashlib.sha256(seed).hexdigest() != (commitment or match["commitment"]):
        sys.exit("The seed is not the one that was promised.")
    page = f"matches/{match_id}/replay/views/?eyes=all&limit=100&offset="
    offsets = range(0, len(match["moves"]) + 1, 100)
    views = [frame["view"] for offset in offsets for frame in get(f"{page}{offset}")["results"]]
    deal = {"two-cities": two_cities, "cities": cities, "link-city": link_city}[game]
    draws = list(deal(seed, views, get(f"games/{game}/"), match["options"]))
    for shown, dealt in draws:
        if shown != dealt:
            sys.exit(f"The match shows {shown} where the seed gives {dealt}.")
    print(f"All {len(draws)} draws came from the seed.")


if __name__ == "__main__":
    check(*sys.argv[1:]) if len(sys.argv) in (3, 4) else sys.exit(__doc__)
