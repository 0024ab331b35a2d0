"""A site as it runs in production, on loopback, with parts that can be killed and started again."""

import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import psycopg

from tests.support.processes import children, is_running
from tests.support.server import MANAGE, Server
from tests.support.services import Postgres, Redis
from tests.support.waiting import until


class Role:
    """`manage.py work` or `beat`, with the settings of a server."""

    def __init__(self, beside, *command):
        self.beside, self.command = beside, command

    def start(self):
        with (self.beside.folder / f"{self.command[0]}.log").open("a") as log:
            self.process = subprocess.Popen(
                [*MANAGE, *self.command], env=self.beside.env, stdout=subprocess.PIPE, stderr=log
            )
        with self.process.stdout as printed:
            assert printed.readline(), f"{self.command} did not start"


class Cluster(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder

    def start(self):
        self.postgres, self.redis = self.enter_context(Postgres()), self.enter_context(Redis())
        env = {"DATABASE_URL": self.postgres.url, "REDIS_URL": self.redis.url}
        env |= {"PLAZA_THROTTLE": "on", "PLAZA_WEBHOOK_NETWORKS": "none", "EMAIL_URL": ""}
        self.servers = [Server(self.folder, env, flags=["--no-workers"]) for _ in range(2)]
        self.servers[0].ready_made()
        self.workers = [Role(self.servers[0], "work", "matches", "bots=1") for _ in range(2)]
        self.beat = Role(self.servers[0], "beat")
        parts = [*self.servers, *self.workers, self.beat]
        for part in parts:
            self.callback(kill, part)
        with ThreadPoolExecutor(len(parts)) as pool:
            list(pool.map(lambda part: part.start(), parts))

    def sql(self, statement, *values):
        with psycopg.connect(self.postgres.url, autocommit=True) as connection:
            cursor = connection.execute(statement, values or None)
            return cursor.fetchall() if cursor.description else []


def kill(part):
    """`kill -9`. What a worker started is left to notice by itself, as it would have to."""
    process = getattr(part, "process", None)
    if process is None or process.poll() is not None:
        return
    doomed = _freeze(process) if isinstance(part, Postgres) else []
    for child in doomed:
        with suppress(ProcessLookupError):
            os.kill(child, signal.SIGKILL)
    process.kill()
    process.wait()
    until(lambda: not any(map(is_running, doomed)))


def _freeze(process):
    """Its children, which would go on answering without it, and keep a new one from starting.

    While it is stopped it makes no more of them, and reaps none, so their ids stay theirs.
    """
    process.send_signal(signal.SIGSTOP)
    os.waitid(os.P_PID, process.pid, os.WSTOPPED)
    return children(process.pid)
