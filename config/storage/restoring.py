"""A backup is unpacked, checked and brought up to date apart, before the site is touched."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import call_command
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.utils import timezone

from accounts.management.base import folder_lock
from config.storage import archive, databases, installing
from config.storage.schema import Schema
from games import play


def restore(path: Path, replace: bool) -> Iterator[str]:
    """Yields what the operator should know."""
    aside = f"replaced_{timezone.now():%Y%m%d_%H%M%S}"
    replacing = installing.Replacing(aside if replace else "")
    with folder_lock(), TemporaryDirectory(prefix=".restore-", dir=settings.DATA_DIR) as folder:
        manifest, file = archive.unpack(path, Path(folder)), Path(folder, archive.DATABASE)
        with databases.sqlite(file) as unpacked:
            schema = _prepare(unpacked)
            if databases.on_postgresql():
                _rows, replaced = installing.into_postgresql(unpacked, schema, replacing)
                kept_in = f"the schema {aside}"
            else:
                unpacked.close()
                replaced = installing.into_sqlite(file, replacing)
                kept_in = str(settings.DATA_DIR / aside)
        if replaced:
            yield f"The site that was here is kept in {kept_in}."
        yield from _restore_key(manifest, Path(folder), aside if replaced else "")
    yield f"Restored the site as it was at {manifest.taken_at:%Y-%m-%d %H:%M:%S} UTC."


def _prepare(unpacked: Database) -> Schema:
    databases.require_sound(unpacked)
    schema = Schema(unpacked)
    with databases.as_default(unpacked):
        if set(schema.loader.graph.nodes) - set(schema.migrations):
            call_command("migrate", interactive=False, verbosity=0)
            schema = Schema(unpacked)
        for model in schema.models:
            model._base_manager.first()  # Fails if a table or a column is missing.
        play.mark_restored()
    return schema


def _restore_key(manifest: archive.Manifest, scratch: Path, aside: str) -> Iterator[str]:
    if manifest.key_print == archive.key_print(settings.SECRET_KEY):
        return
    if manifest.key is None or archive.key_is_given():
        yield (
            "That site had another secret key. Until PLAZA_SECRET_KEY is set to it, everyone is "
            "signed out and links in mail do not work."
        )
        return
    path, draft = settings.DATA_DIR / "secret-key", scratch / "secret-key"
    if aside:
        (settings.DATA_DIR / aside).mkdir(exist_ok=True)
        (settings.DATA_DIR / aside / path.name).hardlink_to(path)
    draft.touch(0o600)
    draft.write_text(manifest.key)
    draft.replace(path)
