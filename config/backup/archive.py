"""A backup is one zip file: the site as a SQLite database, and a manifest."""

import os
import zipfile
import zlib
from datetime import datetime
from pathlib import Path
from typing import Literal

import msgspec
from django.core.management import CommandError
from django.db.backends.base.base import BaseDatabaseWrapper as Database

from accounts.authentication import first_staff
from config.backup.databases import run_sql

DATABASE = "plaza.sqlite3"
_MANIFEST = "plaza.json"
_LARGEST_MANIFEST = 64 * 1024
_SIGN_INS = ("django_session", "account_emailconfirmation", "accounts_formsubmission")
EMPTIED = (*_SIGN_INS, "accounts_backup")


class Manifest(msgspec.Struct):
    format: Literal[1]
    taken_at: datetime
    key_print: str = ""
    key: str | None = None
    """Only 0.1.0 filled these two in, with its secret key. It needs both to read a backup."""
    rows: dict[str, int] = {}
    """How many each table had as it was packed."""


def leave_out(copy: Database) -> None:
    """Removes the rows that let their reader in, and the record of this machine's backups."""
    tables = set(copy.introspection.table_names())
    for table in tables.intersection(EMPTIED):
        run_sql(copy, f"DELETE FROM {table}")
    if "accounts_signingkey" in tables:
        run_sql(copy, "DELETE FROM accounts_signingkey WHERE purpose = %s", first_staff.PURPOSE)


def pack(database: Path, manifest: Manifest, path: Path) -> None:
    database.chmod(0o600)  # The zip keeps this, for whoever unpacks it by hand.
    path.touch(0o600)
    with path.open("wb") as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as zipped:
            zipped.writestr(_MANIFEST, msgspec.json.encode(manifest))
            zipped.write(database, DATABASE)
        file.flush()
        os.fsync(file.fileno())


def unpack(path: Path, folder: Path) -> Manifest:
    """Leaves `DATABASE` in the folder. Reading a member to its end checks its CRC."""
    try:
        with zipfile.ZipFile(path) as zipped, zipped.open(_MANIFEST) as first:
            manifest = msgspec.json.decode(first.read(_LARGEST_MANIFEST), type=Manifest)
            Path(zipped.extract(DATABASE, folder)).chmod(0o600)
    except (KeyError, msgspec.DecodeError, UnicodeError) as error:
        raise CommandError(f"{path} is no backup that this Plaza can read: {error}") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise CommandError(f"{path} is damaged, or is no backup: {error}") from None
    return manifest
