"""One scheduled backup: take it, check it, record it, and prune the old ones.

The work is done by `backup --check`, in a child process of the lowest priority that only reads the
site. The record is written from here, so that the child never holds a lock that a move needs.
"""

import logging
import os
import secrets
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError
from django.db import close_old_connections, connection, transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import Backup, Player
from accounts.notifications import inbox
from config.backup import databases, schedule
from config.backup.databases import run_sql
from config.environment import ROOT

logger = logging.getLogger(__name__)

Status = Backup.Status

LOCK = int.from_bytes(b"backup")
TIME_LIMIT_HOURS = 6
MEGABYTE = 2**20
COPIES = 3
"""Of the database at once, at most: the snapshot, and the two that VACUUM makes of it."""
SPARE = 500 * MEGABYTE
"""Left free besides, since the live database may be on the same disk."""

_CHILD = (
    "from games.bots.thinker import end_with_parent; end_with_parent(niceness=19); "
    "from config.cli import main; main()"
)


def start_if_pending() -> None:
    """On a thread, so that no worker waits for it."""
    unfinished = Backup.objects.filter(status__in=(Status.WANTED, Status.RUNNING))
    if unfinished.exists() or schedule.is_due():
        threading.Thread(target=_run_in_background, name="backup", daemon=True).start()


def run(even_if_not_due: bool = False) -> Backup | None:
    """The record of the backup, or None if another is under way or none is due."""
    with _only_one() as ours:
        if not ours:
            return None
        for cut_short in Backup.objects.filter(status=Status.RUNNING):
            _finish(cut_short, "It was cut short, as by a restart or an outage.")
        backup = Backup.objects.filter(status=Status.WANTED).first()
        if not (backup or even_if_not_due or schedule.is_due()):
            return None
        backup = backup or Backup()
        backup.status, backup.at = Status.RUNNING, timezone.now()
        name = f"plaza-{backup.at:%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}.zip"
        backup.path = str(settings.BACKUP_DIR / name)
        backup.save()
        try:
            _take(Path(backup.path))
        except (CommandError, OSError) as error:
            _finish(backup, str(error))
        else:
            _finish(backup, "Its file was removed as soon as it was made.")
        if backup.status == Status.GOOD:
            _prune()
        return backup


def _run_in_background() -> None:
    try:
        run()
    except Exception:
        logger.exception("The backup failed")  # The next run finds its record unfinished.
    finally:
        connection.close()


@contextmanager
def _only_one() -> Iterator[bool]:
    """Whether we got the lock. Either kind goes with its process, however that ends."""
    if databases.on_postgresql():
        with databases.postgresql() as holder, transaction.atomic(holder.alias):
            run_sql(holder, "SET LOCAL idle_in_transaction_session_timeout = 0")
            yield run_sql(holder, "SELECT pg_try_advisory_xact_lock(%s)", LOCK)[0]
    else:
        with (settings.DATA_DIR / "backup.lock").open("w") as file:
            yield locks.lock(file, locks.LOCK_EX | locks.LOCK_NB)


def _take(path: Path) -> None:
    """The file gets its name only once it has been checked."""
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    _require_room(path.parent)
    _scratch(path).mkdir(0o700)
    draft = _scratch(path) / "draft"
    close_old_connections()  # A pool's connection would be held for as long as this takes.
    _back_up_and_check(draft)
    draft.rename(path)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)  # Or a power cut could undo the name, and not the pruning.
    finally:
        os.close(folder)


def _scratch(path: Path) -> Path:
    return path.with_name(f".{path.stem}.unfinished")


def _require_room(folder: Path) -> None:
    if databases.on_postgresql():
        size = run_sql(connection, "SELECT pg_database_size(current_database())")[0]
    else:
        size = run_sql(connection, "PRAGMA page_count")[0]
        size *= run_sql(connection, "PRAGMA page_size")[0]
    needed, free = COPIES * size + SPARE, shutil.disk_usage(folder).free
    if free < needed:
        raise CommandError(
            f"{folder} has {free // MEGABYTE:,} MB free, and a backup needs "
            f"{needed // MEGABYTE + 1:,} MB. Make room, or set PLAZA_BACKUP_DIR to another disk."
        )


def _back_up_and_check(draft: Path) -> None:
    folders = {"PLAZA_DATA_DIR": str(settings.DATA_DIR), "SQLITE_TMPDIR": str(draft.parent)}
    theirs, ours = os.pipe()  # It closes if we die, which ends the child.
    try:
        child = subprocess.run(
            [sys.executable, "-c", _CHILD, "backup", "--check", draft],
            cwd=ROOT,
            env=os.environ | folders,
            stdin=theirs,
            capture_output=True,
            errors="replace",
            timeout=TIME_LIMIT_HOURS * 3600,
        )
    except subprocess.TimeoutExpired:
        raise CommandError(f"It was given up after {TIME_LIMIT_HOURS} hours.") from None
    finally:
        os.close(theirs)
        os.close(ours)
    if child.stderr:
        logger.warning("The backup's process said: %s", child.stderr.strip())
    if child.returncode < 0:
        raise CommandError(f"Its process was ended by signal {-child.returncode}.")
    if child.returncode:
        # Only the first line of an error of ours, since others may quote rows that staff never see.
        cause = child.stderr.partition("CommandError: ")[2].partition("\n")[0]
        raise CommandError(cause or "Its process failed, and the log says why.")


def _finish(backup: Backup, cause: str) -> None:
    """It is good if its file is there, and otherwise it has failed for that cause."""
    path = Path(backup.path)
    shutil.rmtree(_scratch(path), ignore_errors=True)
    try:
        backup.status, backup.size = Status.GOOD, path.stat().st_size
    except OSError:
        _fail(backup, cause)
    else:
        backup.save()


def _fail(backup: Backup, cause: str) -> None:
    """Staff hear of a run of failures once a day."""
    logger.error("The backup failed: %s", cause)
    with transaction.atomic():
        before = Backup.objects.filter(pk__lt=backup.pk).order_by("pk").last()
        if not (before and before.status == Status.FAILED and before.at >= schedule.last_night()):
            staff = Player.objects.filter(is_staff=True, is_active=True)
            inbox.notify(staff.values_list("pk", flat=True), "backup_failed", reverse("staff"))
        Backup.objects.filter(status=Status.FAILED).delete()
        backup.status, backup.cause = Status.FAILED, cause
        backup.save()


def _prune() -> None:
    """Only what the record names, so no file of anyone else's. A former folder is left alone."""
    good = Backup.objects.filter(status=Status.GOOD).order_by("pk")
    here = [backup for backup in good if Path(backup.path).parent == settings.BACKUP_DIR]
    for backup in schedule.surplus(here):
        try:
            Path(backup.path).unlink(missing_ok=True)
        except OSError as error:
            logger.warning("An old backup was not removed: %s", error)
        else:
            backup.delete()
