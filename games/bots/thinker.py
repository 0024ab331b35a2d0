"""Bots think in a child process of low priority, where they cannot slow a server or hang it."""

import os
import pickle
import signal
import socket
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from random import Random
from typing import Any

from games.bots import registry
from games.bots.protocol import Answer, Situation
from games.bots.review import Verdict

TIME_LIMIT = 6.0
NICENESS = 10
# A review gives way to every bot, and so may have to wait long for a core.
REVIEW_TIME_LIMIT = 60.0
REVIEW_NICENESS = 19

_own = threading.local()


class BotFailed(Exception):
    pass


class BotInterrupted(BotFailed):
    """It ran out of time or memory, or lost its process. Asked again, it may well answer."""


class Thinker:
    def __init__(self, niceness: int) -> None:
        ours, theirs = socket.socketpair()
        program = f"import {__name__} as t; t.main({niceness})"
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-c", program, str(theirs.fileno())],
                # So that it finds the same Plaza and the same games, wherever they are, and
                # orders a set as every other thinker does.
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": "0"},
                stdin=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
            )
        self.line = Connection(ours.detach())

    def call(
        self, seconds: float, function: Callable[..., Any], *arguments: Any, seed: bytes = b""
    ) -> Any:
        """The child calls the function with these arguments and then its chance, or a seed's."""
        try:
            self.line.send((function, arguments, seed))
            if not self.line.poll(seconds):
                raise BotInterrupted(f"no answer in {seconds} s")
            answer = self.line.recv()
        except (OSError, EOFError, pickle.UnpicklingError):
            raise BotInterrupted("its process ended") from None
        if isinstance(answer, BotFailed):
            raise answer
        return answer

    def close(self) -> None:
        self.process.kill()
        self.process.communicate()
        self.line.close()


def ask(
    game: str, level: str, facing: Situation[Any, Any], seed: bytes = b"", urgent: bool = True
) -> Answer:
    """With a seed the answer is always the same. One that is not urgent waits as a review does."""
    role = ("thinker", NICENESS) if urgent else ("reviewer", REVIEW_NICENESS)
    seconds = TIME_LIMIT if urgent else REVIEW_TIME_LIMIT
    with _child(*role) as child:
        answer: Answer = child.call(seconds, registry.answer, game, level, facing, seed=seed)
        if answer.move not in (None, *facing.legal, *facing.optional):
            raise BotFailed(f"{answer.move} is not allowed")
        return answer


def ask_review(game: str, facing: Situation[Any, Any], move: Any) -> Verdict | None:
    """The same move in the same position always gets the same verdict."""
    with _child("reviewer", REVIEW_NICENESS) as child:
        verdict: Verdict | None = child.call(
            REVIEW_TIME_LIMIT, registry.verdict, game, facing, move, seed=repr(move).encode()
        )
        return verdict


@contextmanager
def _child(role: str, niceness: int) -> Iterator[Thinker]:
    """The calling thread's own. One that fails is replaced."""
    if getattr(_own, role, None) is None:
        setattr(_own, role, Thinker(niceness))
    child: Thinker = getattr(_own, role)
    try:
        yield child
    except BotFailed:
        child.close()
        setattr(_own, role, None)
        raise


def _answer_questions(line: Connection) -> None:
    # Seeded by the system, so that a bot's choices tell nothing of any deal.
    chance = Random()
    while True:
        function, arguments, seed = line.recv()
        try:
            answer = function(*arguments, Random(seed) if seed else chance)
        except (MemoryError, OSError):
            answer = BotInterrupted(traceback.format_exc())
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


def main(niceness: int) -> None:
    end_with_parent(niceness)
    # The parent may be killed while this process reads or writes.
    with suppress(EOFError, OSError):
        _answer_questions(Connection(int(sys.argv[1])))
