"""A backup is unpacked, checked and brought up to date apart, before the site is touched."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, IntegrityError, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.utils import timezone

from accounts.management.base import folder_lock
from accounts.models import Restore
from config import environment
from config.backup import archive, carrying, databases, installing
from config.backup.replaced import Replaced, stopped_site
from config.backup.schema import NoSite, Schema
from games.play import writer


def restore(path: Path, replace: bool) -> Iterator[str]:
    """Yields what the operator should know."""
    aside = f"replaced_{timezone.now():%Y%m%d_%H%M%S_%f}"
    replacing = installing.Replacing(aside if replace else "")
    with folder_lock(), TemporaryDirectory(prefix=".restore-", dir=settings.DATA_DIR) as folder:
        manifest, file = archive.unpack(path, Path(folder)), Path(folder, archive.DATABASE)
        with databases.sqlite(file) as unpacked:
            with databases.as_default(unpacked):
                schema = prepare(unpacked, manifest)
                notes = _catch_up(manifest, replace)
            if databases.on_postgresql():
                _rows, replaced = installing.into_postgresql(unpacked, schema, replacing)
                kept_in = f"the schema {aside}"
            else:
                unpacked.close()
                replaced = installing.into_sqlite(file, replacing)
                kept_in = str(settings.DATA_DIR / aside)
        if replaced:
            yield f"The site that was here is kept in {kept_in}."
        yield from notes
        if manifest.key == settings.SECRET_KEY:
            yield _retire_key()
    yield f"Restored the site as it was at {manifest.taken_at:%Y-%m-%d %H:%M:%S} UTC."


def prepare(unpacked: Database, manifest: archive.Manifest) -> Schema:
    databases.require_sound(unpacked)
    schema = Schema(unpacked)
    archive.leave_out(unpacked)
    if set(schema.loader.graph.nodes) - set(schema.migrations):
        with _secret_key(manifest.key or settings.SECRET_KEY):
            call_command("migrate", interactive=False, verbosity=0)
        schema = Schema(unpacked)
    for model in schema.models:
        model._base_manager.using(unpacked.alias).first()  # Fails if a table or column is missing.
    return schema


@contextmanager
def _secret_key(key: str) -> Iterator[None]:
    """A migration keeps the links that a site's key had signed, and needs that key to do so."""
    usual, settings.SECRET_KEY = settings.SECRET_KEY, key
    try:
        yield
    finally:
        settings.SECRET_KEY = usual


def _catch_up(manifest: archive.Manifest, replace: bool) -> list[str]:
    """Applies to the backup what is known, or must be assumed, of the time since it was taken."""
    why = "No site was replaced"
    if replace and (databases.on_postgresql() or databases.embedded_file().exists()):
        try:
            with stopped_site() as database, transaction.atomic():
                if (site := Replaced(database, manifest.taken_at)).players:
                    return _catch_up_with(site, manifest)
                why = "The replaced site has none of the backup's accounts"
        except NoSite:
            pass
        except IntegrityError:  # From writing to the backup, and not from reading the site.
            raise
        except DatabaseError as error:  # Which may be why it is replaced.
            why = f"The replaced site cannot be read ({error})"
    Restore.objects.create(at=timezone.now(), known_until=manifest.taken_at)
    undone = "so deletions, revocations, passwords and sanctions since the backup are undone"
    return [f"{why}, {undone}. Everyone signs in again.", *writer.mark_restored()]


def _catch_up_with(site: Replaced, manifest: archive.Manifest) -> list[str]:
    # First, so that what a deletion resigns is unrated, and what it retells follows the gap.
    notes = writer.mark_restored(site.untouched_matches(), site.untouched_deals())
    carrying.carry_forward(site)
    now = timezone.now()
    Restore.objects.create(at=now, known_until=now if site.is_ahead else manifest.taken_at)
    if not site.is_ahead:
        words = (
            "The backup is newer than what the replaced site knew, so its passwords and second "
            "factors stand. Deletions, revocations and sanctions were carried forward."
        )
        return [words, *notes]
    if manifest.key != settings.SECRET_KEY:
        carrying.carry_sessions(site)
    words = "Deletions, revocations, passwords, second factors and sanctions were carried forward."
    return [words, *notes]


def _retire_key() -> str:
    """With the key and a password's hash, the backup's reader could forge a link to reset it."""
    if environment.env.str("PLAZA_SECRET_KEY", ""):
        return "That backup holds this site's secret key. Set PLAZA_SECRET_KEY to a new one."
    (settings.DATA_DIR / "secret-key").unlink(missing_ok=True)
    environment.secret_key(settings.DATA_DIR)
    return (
        "That backup holds this site's secret key, so it has a new one, and everyone signs in "
        "again. Copy secret-key to any other machine's data folder."
    )
