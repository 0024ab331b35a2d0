"""Bots think in a child process of low priority, where they cannot slow a server or hang it."""

import os
import pickle
import signal
import socket
import subprocess
import sys
import threading
import traceback
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from typing import Any

from games.bots import registry
from games.bots.protocol import Answer, Situation

TIME_LIMIT = 6.0
_ROOT = Path(__file__).resolve().parents[2]
_own = threading.local()


class BotFailed(Exception):
    pass


class Thinker:
    def __init__(self) -> None:
        ours, theirs = socket.socketpair()
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-c", f"import {__name__} as t; t.main()", str(theirs.fileno())],
                cwd=_ROOT,
                stdin=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
            )
        self.line = Connection(ours.detach())

    def ask(self, game: str, level: str, facing: Situation[Any, Any], seconds: float) -> Answer:
        try:
            self.line.send((game, level, facing))
            if not self.line.poll(seconds):
                raise BotFailed(f"no answer in {seconds} s")
            answer: Answer | BotFailed = self.line.recv()
        except (OSError, EOFError, pickle.UnpicklingError):
            raise BotFailed("its process ended") from None
        if isinstance(answer, BotFailed):
            raise answer
        if answer.move not in (None, *facing.legal, *facing.optional):
            raise BotFailed(f"{answer.move} is not allowed")
        return answer

    def close(self) -> None:
        self.process.kill()
        self.process.communicate()
        self.line.close()


def ask(game: str, level: str, facing: Situation[Any, Any]) -> Answer:
    """A bot's answer, from the calling thread's own child. A child that fails is replaced."""
    if getattr(_own, "thinker", None) is None:
        _own.thinker = Thinker()
    own: Thinker = _own.thinker
    try:
        return own.ask(game, level, facing, TIME_LIMIT)
    except BotFailed:
        own.close()
        _own.thinker = None
        raise


def _answer_questions(line: Connection) -> None:
    # Seeded by the system, so that a bot's choices tell nothing of any deal.
    chance = Random()
    while True:
        try:
            game, level, facing = line.recv()
        except EOFError:
            return
        try:
            answer: Answer | BotFailed = registry.answer(game, level, facing, chance)
        except Exception:
            answer = BotFailed(traceback.format_exc())
        line.send(answer)


def end_with_parent(niceness: int) -> None:
    """For a child whose standard input is a silent pipe, which closes however the parent dies."""

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(0)

    os.nice(niceness)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def main() -> None:
    end_with_parent(niceness=10)
    _answer_questions(Connection(int(sys.argv[1])))
