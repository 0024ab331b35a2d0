"""Copies of an empty, migrated database. Migrating takes several times as long as starting.

The original is made by the real `migrate`, once for all processes and runs with these migrations.
"""

import fcntl
import os
import shutil
import subprocess
import sys
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from tests.support.needs import need

ROOT = Path(__file__).resolve().parents[2]


def copy_to_sqlite(file):
    def make(draft):
        _migrate(draft.parent, url="")
        (draft.parent / "plaza.sqlite3").rename(draft)

    shutil.copy(_original("sqlite3", make), file)


def copy_to_postgresql(url):
    """Fills the empty database at that address. A dump serves any server, unlike a template."""
    programs = Path(need("PostgreSQL", "initdb")).resolve().parent
    migrated_here = []

    def make(draft):
        _migrate(draft.parent, url)
        _run(programs / "pg_dump", "--format=custom", "--file", draft, url)
        migrated_here.append(url)

    dump = _original(f"{sha256(bytes(programs)).hexdigest()[:8]}.dump", make)
    if not migrated_here:
        _run(programs / "pg_restore", "--no-owner", "--single-transaction", "--dbname", url, dump)


def _original(suffix, make):
    folder = user_cache_path("plaza-tests", ensure_exists=True)
    original = folder / f"{_schema_hash()}.{suffix}"
    with (folder / f"{original.name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not original.exists():
            with TemporaryDirectory(dir=folder) as scratch:
                make(Path(scratch, "draft"))
                Path(scratch, "draft").rename(original)
    return original


@cache
def _schema_hash():
    files = [ROOT / "config/settings.py"]
    for app in ("accounts", "config", "games", "leaderboards"):
        files += sorted((ROOT / app).rglob("migrations/*.py"))
    parts = [(str(file.relative_to(ROOT)), file.read_bytes()) for file in files]
    return sha256(ascii([parts, version("django"), version("django-allauth")]).encode()).hexdigest()


def _migrate(folder, url):
    env = {"DJANGO_SETTINGS_MODULE": "config.settings", "DATABASE_URL": url, "REDIS_URL": ""}
    command = (sys.executable, ROOT / "manage.py", "migrate", "--skip-checks")
    _run(*command, env=os.environ | env | {"PLAZA_DATA_DIR": str(folder)})


def _run(*command, env=None):
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
