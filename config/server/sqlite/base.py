"""Django's SQLite backend, with a private file and with checkpoints that no write can overlap.

SQLite 3.7.0 to 3.51.2 can lose commits if one connection resets the write-ahead log while another
is starting a checkpoint: https://sqlite.org/wal.html#walresetbug. Its automatic checkpoints run
after the write lock is released, so they are off, and ours run while that lock is held. The one
that SQLite makes as the last connection closes has the whole file to itself.
"""

import logging
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

logger = logging.getLogger(__name__)

WAL_LIMIT = 4 * 1024 * 1024
"""Bytes, as SQLite's own 1,000 pages. A log is cut back to this as it is reset."""


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        # SQLite gives the log and its index the permissions of the database.
        with suppress(FileExistsError):
            Path(self.settings_dict["NAME"]).touch(0o600, exist_ok=False)
        connection = super().get_new_connection(conn_params)
        connection.execute("PRAGMA wal_autocheckpoint=0")
        connection.execute(f"PRAGMA journal_size_limit={WAL_LIMIT}")
        return connection

    def commit(self) -> None:
        super().commit()
        try:
            if Path(f"{self.settings_dict['NAME']}-wal").stat().st_size > WAL_LIMIT:
                self._checkpoint()
        except (OSError, sqlite3.Error) as error:
            # The commit stands, and the next one tries again. Another writer's will come soon.
            if getattr(error, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_BUSY:
                logger.warning("The write-ahead log was not checkpointed: %s", error)

    def _checkpoint(self) -> None:
        """A second connection holds the write lock, since a transaction cannot checkpoint.

        FULL would take the lock itself, but waits for readers such as a backup, and goes on
        without the lock if it is busy.
        """
        with closing(sqlite3.connect(self.settings_dict["NAME"], timeout=0)) as guard:
            guard.execute("BEGIN IMMEDIATE")
            self.connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
