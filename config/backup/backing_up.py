"""One moment of a site, taken while it runs."""

from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import CommandError
from django.db import transaction
from django.utils import timezone

from config.backup import archive, databases
from config.backup.copying import copy
from config.backup.databases import run_sql
from config.backup.schema import Schema


def back_up(path: Path) -> list[str]:
    """Gives the tables that were left out, as not ours. The file appears only when it is whole."""
    if path.exists():
        raise CommandError(f"{path} exists already. Choose another name.")
    manifest = archive.Manifest(1, timezone.now())
    with TemporaryDirectory(prefix=".backup-", dir=path.parent) as folder:
        snapshot, draft = Path(folder, archive.DATABASE), Path(folder, "draft")
        left_out = (_from_postgresql if databases.on_postgresql() else _from_sqlite)(snapshot)
        with databases.sqlite(snapshot) as taken:
            archive.leave_out(taken)
            manifest.rows = databases.count_rows(taken)
            run_sql(taken, "VACUUM")  # Deleted rows stay in the file's free pages until then.
            databases.require_sound(taken)
        archive.pack(snapshot, manifest, draft)
        draft.rename(path)
    return left_out


def _from_sqlite(snapshot: Path) -> list[str]:
    with databases.sqlite(databases.existing_embedded_file()) as site:
        run_sql(site, "VACUUM INTO %s", str(snapshot))
    return []


def _from_postgresql(snapshot: Path) -> list[str]:
    with databases.postgresql() as site, databases.sqlite(snapshot) as taken:
        schema = Schema(site)
        run_sql(taken, "PRAGMA synchronous=OFF")  # It is the archive that must reach the disk.
        schema.build(taken)
        with transaction.atomic(site.alias), transaction.atomic(taken.alias):
            run_sql(site, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            copy(schema, site, taken)
    return schema.foreign_tables
