"""The embedded database's file: who can read it, and when its log is checkpointed."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.db import transaction

from config import environment
from config.backup import databases
from config.backup.databases import run_sql
from config.server.sqlite.base import WAL_LIMIT


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Made beforehand, and open to all."""
    tmp_path.chmod(0o755)
    monkeypatch.setenv("PLAZA_DATA_DIR", str(tmp_path))
    monkeypatch.delenv("DATABASE_URL", raising=False)
    usual = os.umask(0o022)
    yield tmp_path
    os.umask(usual)


@pytest.fixture
def site(folder, django_db_blocker):
    config = environment.database(environment.data_dir())
    with django_db_blocker.unblock(), databases._opened(config) as database:
        run_sql(database, "CREATE TABLE filler (bytes)")
        yield database


def write(site, size):
    with transaction.atomic(site.alias):
        run_sql(site, "INSERT INTO filler VALUES (zeroblob(%s))", size)


def log_size(site):
    return Path(f"{site.settings_dict['NAME']}-wal").stat().st_size


def test_a_new_database_is_private(site, folder):
    modes = {path.name: path.stat().st_mode & 0o777 for path in folder.iterdir()}
    assert modes == {f"plaza.sqlite3{ending}": 0o600 for ending in ("", "-wal", "-shm")}


def test_an_older_sites_files_become_private_and_others_are_left(folder):
    (folder / "replaced_1").mkdir()
    ours = ["plaza.sqlite3", "plaza.sqlite3-wal", "plaza.sqlite3-shm", "replaced_1/plaza.sqlite3"]
    for name in (*ours, "notes.txt"):
        (folder / name).touch()
    environment.data_dir()
    assert [path.name for path in folder.rglob("*") if path.stat().st_mode & 0o077] == ["notes.txt"]


def test_commits_reach_the_drive_and_sqlite_makes_no_checkpoint_by_itself(site):
    wanted = {"fullfsync": [1], "synchronous": [2], "wal_autocheckpoint": [0]}
    assert {name: run_sql(site, f"PRAGMA {name}") for name in wanted} == wanted


def test_nobody_can_write_during_a_checkpoint_and_the_log_stays_small(site):
    outcomes = []

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            with closing(sqlite3.connect(site.settings_dict["NAME"], timeout=0)) as other:
                try:
                    other.execute("BEGIN IMMEDIATE")
                    outcomes.append("wrote")
                except sqlite3.OperationalError as error:
                    outcomes.append(str(error))

    site.connection.set_trace_callback(try_to_write)
    for _ in range(14):
        write(site, WAL_LIMIT // 4)
        assert log_size(site) < 1.5 * WAL_LIMIT
    assert outcomes == ["database is locked"] * 3


def test_a_long_reader_holds_up_no_write_and_the_log_shrinks_after_it(site):
    with closing(sqlite3.connect(site.settings_dict["NAME"])) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM filler").fetchall()
        for _ in range(3):
            write(site, WAL_LIMIT)
        assert log_size(site) > 3 * WAL_LIMIT
    write(site, 1)
    write(site, 1)
    assert log_size(site) <= WAL_LIMIT
    assert run_sql(site, "SELECT count(*) FROM filler") == [5]
