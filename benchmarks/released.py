"""The `strong` bots of an earlier release, for the arena. See docs/engineers/bots.md.

Two releases cannot share a process, so this file also runs as a child that sees only the checkout.
"""

import os
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import msgspec


def cities(now: Any, rng: Random) -> Any:
    return _ask("cities", now, rng)


def two_cities(now: Any, rng: Random) -> Any:
    return _ask("two-cities", now, rng)


def _ask(game: str, now: Any, rng: Random) -> Any:
    child = _child(os.environ.get("RELEASE", ""))
    assert child.stdin
    assert child.stdout
    child.stdin.write(msgspec.json.encode([game, rng.getrandbits(64), now]) + b"\n")
    child.stdin.flush()
    if not (line := child.stdout.readline()):
        raise RuntimeError("The release's bot has stopped. Its own error is above.")
    return msgspec.json.decode(line)


@cache
def _child(checkout: str) -> "subprocess.Popen[bytes]":
    if not (checkout and Path(checkout, "games", "bots").is_dir()):
        raise RuntimeError(f"Set RELEASE to the folder of a release's source, not {checkout!r}.")
    return subprocess.Popen(
        [sys.executable, "-P", __file__],
        env=os.environ | {"PYTHONPATH": str(Path(checkout).resolve())},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )


def _serve() -> None:
    # Version 0.1.0 cuts a search short by the clock, so a busy machine would weaken it.
    time.monotonic = time.process_time
    from games.bots.protocol import Situation
    from games.bots.registry import bots_of
    from games.rules.registry import GAMES

    for line in sys.stdin.buffer:
        game, seed, now = msgspec.json.decode(line)
        rules = GAMES[game].rules
        facing = Situation(
            seat=now["seat"],
            view=msgspec.convert(now["view"], rules.view_type, str_keys=True),
            legal=[msgspec.convert(move, rules.move_type) for move in now["legal"]],
            optional=[msgspec.convert(move, rules.move_type) for move in now["optional"]],
            bots=frozenset(now["bots"]),
        )
        sys.stdout.buffer.write(msgspec.json.encode(bots_of(game)["strong"](facing, Random(seed))))
        print(flush=True)


if __name__ == "__main__":
    _serve()
