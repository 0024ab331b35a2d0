"""Backups, restores and the move to PostgreSQL, by the commands that an operator types."""

import re
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import httpx
import psycopg
import pytest
from django.core.management import CommandError, call_command

from config.backup import databases
from games.rules.registry import GAMES
from tests.support.server import ROOT, Server
from tests.support.services import Postgres
from tests.support.stored_site import StoredSite, sign_in, sql

pytestmark = pytest.mark.slow

_SESSION = """
from django.test import Client
browser = Client()
browser.force_login(Player.objects.get(username="bo"))
print(browser.cookies["sessionid"].value)
"""

_BACK_UP_BETWEEN_MOVES = """
from django.core.management import call_command
from config.backup import copying
from tests.support.cast import play_out
read = copying._read
def read_after_a_move(model, database):
    if model._meta.db_table in ("games_match", "games_seat", "games_move"):
        play_out({match!r}, moves=1, score=False)
    return read(model, database)
copying._read = read_after_a_move
call_command("backup", "site.zip")
"""


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    subprocess.run([sys.executable, "-m", "scripts.write_fixture", folder], cwd=ROOT, check=True)
    site = StoredSite(next(folder.glob("*.gz")))
    assert {match["game"] for match in site.running.values()} == set(GAMES)
    return site


def refusal(server, *command):
    done = server.manage(*command, check=False)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def test_an_embedded_site_goes_back_to_its_backup_and_plays_on(
    stored, tmp_path, settings, monkeypatch, django_db_blocker
):
    with stored.unpack(tmp_path) as site:
        ada, bo, _cy = sign_in(site)
        site.manage("backup", "site.zip")
        assert (tmp_path / "site.zip").stat().st_mode & 0o077 == 0
        settings.DATA_DIR = tmp_path / "data"
        monkeypatch.setattr(databases, "on_postgresql", lambda: False)
        with pytest.raises(CommandError, match="in use"), django_db_blocker.unblock():
            call_command("restore", tmp_path / "site.zip", replace=True)
        monkeypatch.setattr(databases, "on_postgresql", lambda: True)
        with pytest.raises(CommandError, match="sqlite3 is in use"):
            call_command("move_to_postgres")
        kept, match = ada.get("matches/")["cursor"], next(iter(stored.running))
        for person in (ada, bo):
            person.post(f"matches/{match}/resign/")
        ada.finished(match)
        ahead, seq = ada.get("matches/")["cursor"], ada.view(match)["seq"]
        site.stop()

        site.manage("restore", "site.zip", "--replace")
        (aside,) = tmp_path.glob("data/replaced_*/plaza.sqlite3")
        with closing(sqlite3.connect(aside)) as old:
            assert old.execute("SELECT count(*) FROM games_seat WHERE forfeit > ''").fetchone()[0]
        site.start()
        assert ada.view(match)["status"] == "playing"
        assert ada.view(match)["seq"] > seq
        stored.play_on(site)
        # The history is now longer than it ever was, and still no mirror is misled.
        assert {m["id"] for m in ada.get("matches/", cursor=kept)["results"]} == set(stored.running)
        for route in ("matches/", "matches/export/"):
            answer = ada.http.get(route, params={"cursor": ahead})
            assert (answer.status_code, "was restored" in answer.text) == (400, True)


def test_a_site_moves_to_postgresql_is_backed_up_and_restored_there_and_plays_on(stored, tmp_path):
    embedded = stored.unpack(tmp_path)
    cookie = {"sessionid": embedded.manage("shell", "-v0", "-c", _SESSION).stdout.strip()}
    sql(tmp_path, "UPDATE sqlite_sequence SET seq = 900 WHERE name = 'accounts_player'")
    moments = [at for (at,) in sql(tmp_path, "SELECT at FROM games_move ORDER BY id")]
    with Postgres() as postgres:
        site = Server(tmp_path, {"DATABASE_URL": postgres.url, "PYTHONPATH": str(ROOT)})

        def ask(query):
            with psycopg.connect(postgres.url) as database:
                return [row[0] for row in database.execute(query)]

        assert "read them all back" in site.manage("move_to_postgres").stdout
        assert "moved already" in refusal(site, "move_to_postgres")
        for command in (["backup", "stale.zip"], ["add_player", "di"], ["serve"]):
            assert "was moved to PostgreSQL" in refusal(embedded, *command)
        (tmp_path / "data/moved-to-postgresql").unlink()
        assert "not empty" in refusal(site, "move_to_postgres")
        moved = ask("SELECT at AT TIME ZONE 'UTC' FROM games_move ORDER BY id")
        assert list(map(str, moved)) == moments

        assert ask("SELECT session_key FROM django_session") == list(cookie.values())

        match = next(iter(stored.running))
        site.manage("shell", "-c", _BACK_UP_BETWEEN_MOVES.format(match=match))
        with zipfile.ZipFile(tmp_path / "site.zip") as backup:
            assert cookie["sessionid"].encode() not in backup.read("plaza.sqlite3")
        shutil.rmtree(tmp_path / "data")  # As on a new machine, which lacks the secret key.
        said = site.manage("restore", "site.zip", "--replace").stdout
        aside = re.search(r"replaced_\w+", said)[0]
        assert ask(f"SELECT count(*) FROM {aside}.accounts_player") == [4]
        assert ask("SELECT nextval('accounts_player_id_seq')") == [901]
        with site:
            assert "in use" in refusal(site, "restore", "site.zip", "--replace")
            inbox = httpx.get(f"{site.url}/accounts/inbox/", cookies=cookie, trust_env=False)
            assert inbox.status_code == 302
            stored.play_on(site)


@pytest.fixture
def here(stored, tmp_path, settings, monkeypatch, django_db_blocker):
    """An embedded site with a backup, for commands that run in this process."""
    stored.unpack(tmp_path)
    settings.DATA_DIR = tmp_path / "data"
    monkeypatch.setattr(databases, "on_postgresql", lambda: False)
    with django_db_blocker.unblock():
        call_command("backup", tmp_path / "site.zip")
        yield tmp_path


def repacked(folder, change):
    """The backup, with a sound zip around a database that has been changed."""
    with zipfile.ZipFile(folder / "site.zip") as good:
        good.extractall(folder / "inside/data")
    change(folder / "inside")
    return shutil.make_archive(folder / "changed", "zip", folder / "inside/data")


def written(folder, content):
    (folder / "bad.zip").write_bytes(content((folder / "site.zip").read_bytes()))
    return folder / "bad.zip"


def flipped(good):
    middle = len(good) // 2
    return good[:middle] + bytes(byte ^ 255 for byte in good[middle:][:9]) + good[middle + 9 :]


def scribble(folder):
    with (folder / "data/plaza.sqlite3").open("r+b") as file:
        file.seek(-40_000, 2)
        file.write(b"\xff" * 20_000)


def altered(statement):
    return lambda here: repacked(here, lambda inside: sql(inside, statement))


BAD_FILES = {
    "No such file": lambda here: here / "missing.zip",
    "is no backup: File is not": lambda here: written(here, lambda good: good[:-500]),
    "is damaged, or": lambda here: written(here, flipped),
    "is no backup that": lambda here: shutil.make_archive(here / "other", "zip", here / "data"),
    "damaged: |malformed": lambda here: repacked(here, scribble),
    "holds no Plaza site": altered("DELETE FROM django_migrations"),
    "no such table": altered("DROP TABLE games_move"),
    "newer Plaza": altered(
        "INSERT INTO django_migrations VALUES (999, 'games', '9_x', '2040-01-01')"
    ),
}


@pytest.mark.parametrize("words", BAD_FILES)
def test_a_damaged_or_foreign_file_changes_nothing(here, words):
    bad, before = BAD_FILES[words](here), (here / "data/plaza.sqlite3").read_bytes()
    with pytest.raises(CommandError, match=words):
        call_command("restore", bad, replace=True)
    assert (here / "data/plaza.sqlite3").read_bytes() == before
    assert {path.name for path in (here / "data").iterdir()} == {"plaza.sqlite3", "migration.lock"}


def test_nothing_is_overwritten_unasked(here):
    with pytest.raises(CommandError, match="exists already"):
        call_command("backup", here / "site.zip")
    with pytest.raises(CommandError, match=r"not empty \(accounts_.*--replace"):
        call_command("restore", here / "site.zip")


def test_a_backup_from_an_older_version_is_migrated(here):
    def as_before_sessions(inside):
        sql(inside, "DROP TABLE django_session")
        sql(inside, "DELETE FROM django_migrations WHERE app = 'sessions'")

    call_command("restore", repacked(here, as_before_sessions), replace=True)
    assert sql(here, "SELECT count(*) FROM django_session") == [(0,)]


def test_a_database_too_damaged_to_open_can_be_replaced(here):
    (here / "data/plaza.sqlite3").write_bytes(b"rubble" * 1000)
    with pytest.raises(CommandError, match="not a database"):
        call_command("restore", here / "site.zip")
    call_command("restore", here / "site.zip", replace=True)
    assert sql(here, "SELECT count(*) FROM accounts_player") == [(4,)]
