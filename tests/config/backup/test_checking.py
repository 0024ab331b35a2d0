"""Real backups of a small embedded site: what they hold, their check, and a kill halfway."""

import sqlite3
import subprocess
import zipfile
from contextlib import closing
from io import StringIO
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import FileField

from accounts.authentication import first_staff
from accounts.models import Backup, SigningKey
from config.backup import archive, checking, databases, nightly
from config.backup.schema import Schema
from games.models import Seat
from tests.support import migrated
from tests.support.cast import Person, play_out
from tests.support.server import Server
from tests.support.waiting import until


@pytest.fixture
def site(tmp_path, settings, monkeypatch, django_db_blocker):
    """It has a finished match, and is the default database."""
    settings.DATA_DIR, settings.BACKUP_DIR = tmp_path / "data", tmp_path / "data/backups"
    settings.DATA_DIR.mkdir()
    monkeypatch.setattr(databases, "on_postgresql", lambda: False)
    migrated.copy_to_sqlite(databases.embedded_file())
    with django_db_blocker.unblock(), databases.site() as default, databases.as_default(default):
        play_out(Person("ada").open_table(Person("bo")))
        yield default


def back_up(path, **options):
    call_command("backup", path, stdout=(said := StringIO()), **options)
    return said.getvalue()


def test_every_table_is_in_a_backup_and_nothing_is_stored_elsewhere(db):
    """From PostgreSQL only the tables that `Schema` knows are copied, and no file ever is."""
    models = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
    schema = Schema(connection)
    assert {m._meta.db_table for m in schema.models} == {m._meta.db_table for m in models}
    assert schema.foreign_tables == []
    sign_ins = {"django_session", "account_emailconfirmation", "accounts_formsubmission"}
    assert set(archive.EMPTIED) == {*sign_ins, "accounts_backup"}
    assert [f for m in models for f in m._meta.fields if isinstance(f, FileField)] == []


def test_it_holds_every_row_but_the_record_and_the_first_staff_link(site, tmp_path):
    first_staff.new_path()
    Backup.objects.create(status="running")
    assert "Matches replayed: 1." in back_up(tmp_path / "site.zip", check=True)
    archive.unpack(tmp_path / "site.zip", tmp_path)
    with databases.sqlite(tmp_path / archive.DATABASE) as copy:
        there = databases.count_rows(copy)
    keys = SigningKey.objects.exclude(purpose=first_staff.PURPOSE).count()
    assert there == databases.count_rows(site) | {"accounts_backup": 0, "accounts_signingkey": keys}


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ("DELETE FROM accounts_token WHERE id = 1", "Of the 2 rows of accounts_token, 1 came back"),
        ("UPDATE games_seat SET score = score + 1", "replays on the site, and not from the backup"),
    ],
)
def test_the_check_finds_a_backup_that_is_whole_and_wrong(
    site, tmp_path, monkeypatch, damage, words
):
    def damaging(database, *more):
        with closing(sqlite3.connect(database)) as file, file:
            file.execute(damage)
        pack(database, *more)

    pack = archive.pack
    monkeypatch.setattr(archive, "pack", damaging)
    with pytest.raises(CommandError, match=words):
        back_up(tmp_path / "site.zip", check=True)


def test_a_fault_that_the_site_has_too_costs_it_no_backup(site, tmp_path, caplog):
    Seat.objects.update(score=999)
    back_up(tmp_path / "site.zip")
    assert checking.check(tmp_path / "site.zip") == 1
    assert "Run verify_matches" in caplog.text


def test_a_restore_takes_the_record_from_the_replaced_site_alone(site, tmp_path):
    Backup.objects.create(status="good", path="before")
    back_up(tmp_path / "site.zip")
    Backup.objects.create(status="good", path="after")
    site.close()
    call_command("restore", tmp_path / "site.zip", replace=True, stdout=StringIO())
    assert list(Backup.objects.order_by("pk").values_list("path", flat=True)) == ["before", "after"]


@pytest.mark.slow
def test_a_kill_halfway_leaves_nothing_that_looks_good(site, tmp_path, settings, monkeypatch):
    server, folder = Server(tmp_path), settings.BACKUP_DIR
    with subprocess.Popen([*server.program, "backup", "--scheduled"], env=server.env) as first:
        try:
            until(lambda: list(folder.glob(".*.unfinished")))
            with pytest.raises(CommandError, match="Another backup is under way"):
                call_command("backup", scheduled=True)
        finally:
            first.kill()
    assert (list(folder.glob("*.zip")), Backup.objects.get().status) == ([], "running")

    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "config.settings")
    monkeypatch.delenv("DATABASE_URL", raising=False)
    good = Path(nightly.run(even_if_not_due=True).path)
    assert "cut short" in Backup.objects.get(status="failed").cause
    assert list(folder.iterdir()) == [good]
    assert (zipfile.is_zipfile(good), good.stat().st_mode & 0o077) == (True, 0)


def test_the_childs_error_is_the_cause(site, monkeypatch):
    failing = "import sys; sys.exit('CommandError: Cannot copy it.\\nDETAIL: a secret row')"
    monkeypatch.setattr(nightly, "_CHILD", failing)
    with pytest.raises(CommandError, match=r"^Cannot copy it\.$"):
        call_command("backup", scheduled=True)
