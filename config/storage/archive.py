"""A backup is one zip file: the site as a SQLite database, a manifest, and the secret key."""

import os
import zipfile
import zlib
from datetime import datetime
from pathlib import Path
from typing import Literal

import msgspec
from django.conf import settings
from django.core.management import CommandError
from django.utils.crypto import salted_hmac

DATABASE = "plaza.sqlite3"
_MANIFEST = "plaza.json"
_LARGEST_MANIFEST = 64 * 1024


class Manifest(msgspec.Struct):
    format: Literal[1]
    taken_at: datetime
    key_print: str
    key: str | None
    """Only if the site generated it. One that an operator keeps elsewhere stays there."""


def key_print(key: str) -> str:
    return salted_hmac("backup", "", key, algorithm="sha256").hexdigest()


def describe(taken_at: datetime) -> Manifest:
    key = settings.SECRET_KEY
    return Manifest(1, taken_at, key_print(key), None if key_is_given() else key)


def key_is_given() -> bool:
    return bool(os.environ.get("PLAZA_SECRET_KEY"))


def pack(database: Path, manifest: Manifest, path: Path) -> None:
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
            zipped.extract(DATABASE, folder)
    except (KeyError, msgspec.DecodeError, UnicodeError) as error:
        raise CommandError(f"{path} is no backup that this Plaza can read: {error}") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise CommandError(f"{path} is damaged, or is no backup: {error}") from None
    return manifest
