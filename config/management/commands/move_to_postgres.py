from typing import Any

from django.core.management import CommandError

from accounts.management.base import folder_lock
from config.backup import databases
from config.backup.installing import Replacing, into_postgresql
from config.backup.schema import Schema
from config.environment import MOVED
from config.management.base import StorageCommand


class Command(StorageCommand):
    help = "Copies the stopped, embedded site in PLAZA_DATA_DIR to the empty DATABASE_URL."

    def handle(self, *args: Any, **options: Any) -> None:
        if not databases.on_postgresql():
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to move to.")
        path = databases.existing_embedded_file()
        with folder_lock():  # So that no server starts on the old file meanwhile.
            if (note := path.with_name(MOVED)).exists():
                raise CommandError(
                    f"This site was moved already, and {path} is out of date. "
                    f"To move it all the same, remove {note}."
                )
            databases.require_unserved_file(path)
            with databases.sqlite(path) as source:
                databases.require_sound(source)
                schema = Schema(source)
                rows, _ = into_postgresql(source, schema, Replacing(advice="Name an empty one."))
            note.write_text("While this file is here, Plaza refuses to run without DATABASE_URL.\n")
        self.warn_of_foreign_tables(schema.foreign_tables)
        self.stdout.write(
            f"Copied {rows:,} rows of {len(schema.models)} tables, and read them all back.\n"
            f"From now on set DATABASE_URL. {path} is as it was, and no longer used."
        )
