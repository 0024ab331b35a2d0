"""The static files and templates as they were when this process started.

Static files are copied to a folder named by one hash of them all, and that hash begins their
addresses. So a relative import or `url()` stays within its release, with nothing rewritten, and
installing another release over this one changes nothing that this process sends.
"""

import fcntl
import os
import shutil
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest
from django.template import Engine, Origin, TemplateDoesNotExist
from django.template.loaders import filesystem
from django.template.utils import get_app_template_dirs
from django.urls import reverse
from django.utils import translation
from django.views.i18n import JavaScriptCatalog

HASH_LENGTH = 12
KEPT_RELEASES = 5
"""A page that was opened before an upgrade may ask for more of its files long after."""

_CATALOGUE = "words.js"
# Two thirds of all the bytes, and no page names them.
_UNUSED_FOLDERS = ("rest_framework/", "drf_spectacular_sidecar/redoc/")
_SOURCE_MAPS = (".js.map", ".css.map")


def load() -> None:
    """Reads everything now, since by its first use it may be another release's."""
    if not settings.DEBUG:
        static_folder()
        Engine.get_default().get_template("base.html")  # The first one makes the loader.


@cache
def static_folder() -> Path:
    return snapshot(_static_files(), settings.DATA_DIR / "static")


def read_static(name: str) -> bytes:
    path = Path(str(finders.find(name))) if settings.DEBUG else static_folder() / name
    return path.read_bytes()


def snapshot(files: dict[str, bytes], root: Path) -> Path:
    """A folder under `root` that holds these files for at least as long as this process lives."""
    listing = [(name, sha256(content).hexdigest()) for name, content in sorted(files.items())]
    folder = root / sha256(ascii(listing).encode()).hexdigest()[:HASH_LENGTH]
    root.mkdir(exist_ok=True)
    with (root / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        in_use = folder.with_suffix(".used")
        in_use.touch()
        fcntl.flock(os.open(in_use, os.O_RDONLY), fcntl.LOCK_SH)  # Held until the process ends.
        for name, content in files.items():
            path = folder / name
            # Compared at every start, which repairs what a kill or a power cut left unfinished.
            if not path.is_file() or path.read_bytes() != content:
                path.parent.mkdir(parents=True, exist_ok=True)
                (root / "unfinished").write_bytes(content)
                (root / "unfinished").replace(path)
        _prune(root)
    return folder


def _prune(root: Path) -> None:
    latest_first = sorted(root.glob("*.used"), key=lambda path: -path.stat().st_mtime_ns)
    for in_use in latest_first[KEPT_RELEASES:]:
        with in_use.open("a") as lock, suppress(BlockingIOError):
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(in_use.with_suffix(""), ignore_errors=True)
            in_use.unlink()


def _static_files() -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([".*", "*~"]):
            unused = name.startswith(_UNUSED_FOLDERS) or name.endswith(_SOURCE_MAPS)
            if not unused and name not in files:
                files[name] = Path(storage.path(name)).read_bytes()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            files[_catalogue_name()] = JavaScriptCatalog().get(HttpRequest()).content
    return files


def _catalogue_name() -> str:
    return f"locale/{translation.get_language() or settings.LANGUAGE_CODE}/{_CATALOGUE}"


class HashedStorage(StaticFilesStorage):
    """What `{% static %}` asks. `words.js` is the scripts' catalogue in the page's language."""

    def url(self, name: str | None) -> str:
        if settings.DEBUG:
            return reverse("javascript-catalog") if name == _CATALOGUE else super().url(name)
        name = _catalogue_name() if name == _CATALOGUE else name
        return super().url(f"{static_folder().name}/{name}")


class TemplateLoader(filesystem.Loader):
    """Reads all templates at once. Django's own reads each when it is first needed."""

    def __init__(self, engine: Engine) -> None:
        folders = [Path(str(each)) for each in (*engine.dirs, *get_app_template_dirs("templates"))]
        super().__init__(engine, list(folders))
        paths = (path for folder in folders for path in folder.rglob("*") if path.is_file())
        self.sources = {os.path.normpath(path.absolute()): path.read_bytes() for path in paths}

    def get_contents(self, origin: Origin) -> str:
        if origin.name not in self.sources:
            raise TemplateDoesNotExist(origin.name)
        return self.sources[origin.name].decode().replace("\r\n", "\n")
