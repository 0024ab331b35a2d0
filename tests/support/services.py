"""A real PostgreSQL and a real Redis, on loopback, for as long as they are wanted."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import redis

from tests.support.needs import need
from tests.support.ports import free_port
from tests.support.waiting import until


class Service:
    stop_signal = signal.SIGTERM

    def __init__(self, kept=None):
        """Its files go when it ends, unless it is given a folder to keep them in."""
        self.port, self.kept = free_port(), kept
        self.folder = kept or Path(tempfile.mkdtemp(prefix="plaza-service-"))
        self.run_as = {"cwd": self.folder}

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        if not self.kept:
            shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(self.command, **quiet, **self.run_as)
        until(self.answers)

    def stop(self, how=None):
        self.process.send_signal(how or self.stop_signal)
        self.process.wait()


class Postgres(Service):
    stop_signal = signal.SIGINT

    def __init__(self, *settings, kept=None):
        initdb = Path(need("PostgreSQL", "initdb")).resolve()
        super().__init__(kept)
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "nobody")
            self.run_as["user"] = "nobody"
        setup = [initdb, "-D", "data", "-U", "plaza", "-A", "trust", "-E", "UTF8", "--no-sync"]
        setup += ["--locale=C.UTF-8"]
        if not (self.folder / "data").exists():
            subprocess.run(setup, check=True, capture_output=True, **self.run_as)
        self.command = [initdb.parent / "postgres", "-D", "data", "-p", str(self.port)]
        self.command += ["-h", "127.0.0.1", "-k", "", *(f"--{setting}" for setting in settings)]
        self.url = f"postgres://plaza@127.0.0.1:{self.port}/postgres"

    def answers(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True


class PgBouncer(Service):
    stop_signal = signal.SIGKILL
    answers = Postgres.answers

    def __init__(self, postgres, mode):
        program = need("PgBouncer")
        super().__init__()
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={postgres.port} user=plaza\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            f"unix_socket_dir =\nauth_type = any\npool_mode = {mode}\n"
            "server_round_robin = 1\n"  # So that a client seldom gets the same connection twice.
        )
        if os.geteuid() == 0:
            shutil.chown(self.folder, "nobody")
            self.run_as["user"] = "nobody"
        self.command = [program, "pgbouncer.ini"]
        self.url = f"postgres://plaza@127.0.0.1:{self.port}/postgres"


class Redis(Service):
    def __init__(self):
        program = need("Redis", "redis-server")
        super().__init__()
        self.command = [program, "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False


@contextmanager
def scratch_database(url):
    """The address of a new, empty database on that server."""
    name = f"plaza_test_{secrets.token_hex(6)}"
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    try:
        yield urlsplit(url)._replace(path=f"/{name}").geturl()
    finally:
        with psycopg.connect(url, autocommit=True) as admin:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
