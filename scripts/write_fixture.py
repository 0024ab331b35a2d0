"""Writes the small site that every later version must open, its backup, and what both hold.

    python -m scripts.write_fixture [FOLDER]

It replaces the files of this version, so never run it once that is released. Nothing in the site
falls due on a date or calls another host: there is no open deal, open table, deadline, webhook or
mail, and clocks stand still until it is served.
"""

import gzip
import json
import os
import shutil
import sqlite3
import sys
import tomllib
from contextlib import closing
from io import StringIO
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command

from tests.support import migrated

ROOT = Path(__file__).resolve().parent.parent


def main(folder: Path) -> None:
    os.environ.pop("DATABASE_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # They bring a scratch data folder.
    django.setup()
    from scripts.fixture_site.whole import fill

    settings.ALLOWED_HOSTS.append("testserver")
    migrated.copy_to_sqlite(settings.DATA_DIR / "plaza.sqlite3")
    found = fill()
    compact, backup = settings.DATA_DIR / "compact.sqlite3", settings.DATA_DIR / "backup.zip"
    with closing(sqlite3.connect(settings.DATA_DIR / "plaza.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(compact)])
    call_command("backup", backup, stdout=StringIO())

    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    folder.mkdir(exist_ok=True)
    packed = folder / f"site-{version}.sqlite3.gz"
    packed.write_bytes(gzip.compress(compact.read_bytes(), mtime=0))
    (folder / f"site-{version}.json").write_text(json.dumps(found) + "\n")
    for file in (packed, shutil.copyfile(backup, folder / f"backup-{version}.zip")):
        print(f"Wrote {file}, {file.stat().st_size:,} bytes")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "tests" / "fixtures")
