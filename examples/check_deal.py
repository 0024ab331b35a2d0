"""Checks that every hand in a match of Between Two Cities came from its seed.

See docs/programs/deal.md.

python examples/check_deal.py http://127.0.0.1:8000 MATCH [THE COMMITMENT YOU SAW BEFORE PLAY]
"""

import hashlib
import hmac
import json
import struct
import sys
from itertools import count, islice
from typing import Any
from urllib.request import urlopen

SINGLES = list("S" * 16 + "F" * 16 + "P" * 16 + "O" * 20 + "H" * 20 + "DEMB" * 5)
DUPLEXES = "EF FO FS HP HB OH OS DP PF PO SM SH F/E F/O H/O H/S O/P O/S D/H P/F P/H M/P S/F S/B"


def shuffled(seed: bytes, name: str, stack: list[str]) -> list[str]:
    blocks = (hmac.digest(seed, f"{name}:{block}".encode(), "sha256") for block in count())
    words = (word for block in blocks for word in struct.unpack(">8I", block))
    for i in reversed(range(1, len(stack))):
        j = next(word for word in words if word < 2**32 - 2**32 % (i + 1)) % (i + 1)
        stack[i], stack[j] = stack[j], stack[i]
    return stack


def check(site: str, match_id: str, commitment: str = "") -> None:
    def get(path: str) -> Any:
        with urlopen(f"{site}/api/v1/matches/{match_id}/{path}", timeout=60) as answer:
            return json.load(answer)

    if "seed" not in (match := get("")) or match["game"] != "two-cities":
        sys.exit("Name a finished match of Between Two Cities.")
    seed = bytes.fromhex(match["seed"])
    if hashlib.sha256(seed).hexdigest() != (commitment or match["commitment"]):
        sys.exit("The seed is not the one that was promised.")
    singles = iter(shuffled(seed, "singles", SINGLES.copy()))
    duplexes = iter(shuffled(seed, "duplexes", DUPLEXES.split()))
    step, hands = -1, 0
    for n in range(len(match["moves"])):
        view = get(f"states/{n}/?seat=0")["view"]
        stack, size = (duplexes, 3) if view["round"] == 2 else (singles, 7)
        if view["step"] > step and len(view["hand"]) == size:  # A new turn, with a whole hand.
            for seat in range(len(match["seats"])):
                if get(f"states/{n}/?seat={seat}")["view"]["hand"] != sorted(islice(stack, size)):
                    sys.exit(f"After {n} moves, seat {seat} has a hand that is not the seed's.")
                hands += 1
        step = view["step"]
    print(f"All {hands} hands came from the seed.")


if __name__ == "__main__":
    check(*sys.argv[1:]) if len(sys.argv) in (3, 4) else sys.exit(__doc__)
