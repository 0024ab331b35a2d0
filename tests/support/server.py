"""The product as an operator runs it: `manage.py serve`, in a process of its own."""

import os
import re
import secrets
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.support import migrated
from tests.support.client import Client
from tests.support.ports import free_port
from tests.support.services import Redis, scratch_database
from tests.support.waiting import until

ROOT = Path(__file__).resolve().parents[2]
MANAGE = (sys.executable, str(ROOT / "manage.py"))

_ADD_PLAYERS = """
from accounts.authentication import tokens
from accounts.models import Player
for name in {names!r}:
    print(tokens.issue(Player.objects.create_user(name)))
"""

_WITH_LIMIT = """
import pkgutil, sys
sys.path.insert(0, {root!r})
from accounts.signals import site_starting
from config.cli import main
def lower(**_):
    vars(pkgutil.resolve_name({limit!r}))["count"] = {count}
site_starting.connect(lower)
main()
"""


def with_limit(limit, count):
    """A `program` on which the rate limit at that dotted path is quick to use up."""
    return (sys.executable, "-c", _WITH_LIMIT.format(root=str(ROOT), limit=limit, count=count))


class Server:
    def __init__(self, folder, env=None, program=MANAGE, flags=()):
        self.folder, self.program, self.flags, self.port = folder, program, flags, free_port()
        self.log = folder / f"server-{secrets.token_hex(3)}.log"
        inherited = {k: v for k, v in os.environ.items() if k not in ("DATABASE_URL", "REDIS_URL")}
        self.env = inherited | {
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "PLAZA_DATA_DIR": str(folder / "data"),
            "PLAZA_THROTTLE": "off",
            "PLAZA_BACKUPS": "off",
            **(env or {}),
        }
        self.spare, self.clients = [], []

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        for client in self.clients:
            client.http.close()
        self.stop()

    def ready_made(self):
        """With its empty database already migrated, for any test that is not of a first start."""
        if url := self.env.get("DATABASE_URL"):
            migrated.copy_to_postgresql(url)
        else:
            (self.folder / "data").mkdir(0o700, parents=True)
            migrated.copy_to_sqlite(self.folder / "data/plaza.sqlite3")
        return self

    def start(self):
        """After a stop it comes back on the same port, with the same data."""
        with self.log.open("a") as log:
            begins = log.tell()
            command = [*self.program, "serve", "--port", str(self.port), *self.flags]
            self.process = subprocess.Popen(
                command, env=self.env, cwd=self.folder, stdout=log, stderr=log
            )

        def address():
            printed = self.log.read_bytes()[begins:].decode()
            assert self.process.poll() is None, printed
            return re.search(r"(http://127\.0\.0\.1:(\d+))/", printed)

        found = until(address)
        self.url, self.port = found[1], int(found[2])

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        self.process.wait(30)

    def manage(self, *arguments, check=True):
        done = subprocess.run(
            [*self.program, *arguments],
            env=self.env,
            cwd=self.folder,
            capture_output=True,
            text=True,
        )
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    def players(self, count):
        """Clients for new accounts. They are made many at a time, since a command is slow."""
        if len(self.spare) < count:
            names = [f"p{secrets.token_hex(4)}" for _ in range(count + 40)]
            printed = self.manage("shell", "-v0", "-c", _ADD_PLAYERS.format(names=names)).stdout
            self.spare += zip(names, printed.split(), strict=True)
        return [self.client(*self.spare.pop()) for _ in range(count)]

    def client(self, name=None, token=None):
        self.clients.append(Client(self.url, name, token))
        return self.clients[-1]

    def errors(self):
        return [line for line in self.log.read_text().splitlines() if re.search(_TROUBLE, line)]


_TROUBLE = r" ERROR | CRITICAL |Traceback"


@contextmanager
def site(folder, program=MANAGE, **env):
    """A running server: embedded, or on PostgreSQL and Redis when `DATABASE_URL` is set."""
    with ExitStack() as stack:
        if url := os.environ.get("DATABASE_URL"):
            env["REDIS_URL"] = stack.enter_context(Redis()).url
            env["DATABASE_URL"] = stack.enter_context(scratch_database(url))
        yield stack.enter_context(Server(folder, env, program).ready_made())
