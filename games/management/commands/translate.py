import os
import re
import shutil
from collections.abc import Iterator
from contextlib import chdir
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import global_settings, settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.core.management.utils import is_ignored_path
from django.utils.translation import to_language, to_locale

from games import plugins
from games.management import catalogues, site_messages

_NOT_THE_PRODUCT = [".*", "__pycache__", "locale", "node_modules", "tests"]
_NOT_THE_SITE = ["benchmarks", "data", "dist", "examples", "scripts", "stack"]
_EXTENSIONS = {"django": ["py", "html", "txt", "svg"], "djangojs": ["js"]}


class _MakeMessages(site_messages.MakeMessages):
    """Writes to one folder, and writes nothing that changes unless the messages do."""

    settings_available = False
    msgmerge_options = ["--quiet", "--backup=none", "--update", "--no-fuzzy-matching"]

    def __init__(self, into: Path) -> None:
        super().__init__()
        self.into = str(into)

    def build_potfiles(self) -> list[str]:
        self.locale_paths, self.default_locale_path = [self.into], self.into
        return super().build_potfiles()

    def write_po_file(self, potfile: str, locale: str) -> None:
        super().write_po_file(potfile, locale)
        po = _catalogue(Path(self.into), locale, self.domain)
        text = re.sub(r'(?m)^"POT-Creation-Date: .*\n', "", po.read_text(encoding="utf-8"))
        po.write_text(text, encoding="utf-8")
        mo = catalogues.compiled(po)
        po.with_suffix(".mo").unlink(missing_ok=True)
        if mo:  # Empty until something is translated.
            po.with_suffix(".mo").write_bytes(mo)


class Command(BaseCommand):
    help = "Gathers every message into a language's .po files, and compiles what is translated."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "language", nargs="?", help="Such as fr or pt-br. By default, all that the site has."
        )
        parser.add_argument("--game", choices=plugins.packages(), help="Only this game's messages.")
        parser.add_argument(
            "--check",
            action="store_true",
            help="Change nothing, and fail for a missing, fuzzy, stale or broken message.",
        )

    def handle(
        self, *args: Any, language: str | None, game: str | None, check: bool, **options: Any
    ) -> None:
        if language and to_language(language) not in dict(global_settings.LANGUAGES):
            raise CommandError(f"Django knows no language {language!r}. Try one like fr or pt-br.")
        shipped = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
        locales = [to_locale(to_language(code)) for code in ([language] if language else shipped)]
        if not locales:
            raise CommandError("The site has no translation yet. Name a language, such as fr.")
        if check:
            found = [fault for part in _parts(game) for fault in _faults(*part, locales)]
            for locale, domain in product(locales, _EXTENSIONS):
                merged = [_catalogue(into, locale, domain) for _source, into, _ in _parts(game)]
                found += catalogues.clashes(merged)
            if found:
                raise CommandError("\n".join([f"Faults in the catalogues: {len(found)}", *found]))
            self.stdout.write(f"Every message is translated: {', '.join(locales)}.")
            return
        for source, into, ignored in _parts(game):
            try:
                into.mkdir(exist_ok=True)
                _gather(source, into, ignored, locale=locales)
            except OSError as error:
                problem = f"Cannot write the messages to {into}: {error.strerror}."
                raise CommandError(problem) from None
            for locale in locales:
                self.stdout.write(f"The messages are in {into / locale / 'LC_MESSAGES'}.")


def _parts(game: str | None) -> Iterator[tuple[Path, Path, list[str]]]:
    """The site and each game: its source, its catalogues, and what in the source to pass over."""
    games = [plugins.folder(slug) for slug in ([game] if game else plugins.packages())]
    if not game:
        site = Path(settings.LOCALE_PATHS[0])
        if not ((checkout := site.parents[1]) / "manage.py").exists():
            raise CommandError("The site is translated in a checkout. For one game, use --game.")
        inside = [str(at.relative_to(checkout)) for at in games if at.is_relative_to(checkout)]
        yield checkout, site, [*_NOT_THE_PRODUCT, *_NOT_THE_SITE, *inside]
    for folder in games:
        yield folder, folder / "locale", _NOT_THE_PRODUCT


def _gather(source: Path, into: Path, ignored: list[str], **options: Any) -> None:
    options |= {"add_location": "file", "no_wrap": True, "no_obsolete": True, "verbosity": 0}
    with chdir(source):
        for domain, extensions in _EXTENSIONS.items():
            what = {"domain": domain, "extensions": extensions, "ignore_patterns": [*ignored]}
            call_command(_MakeMessages(into), **what, **options)


def _faults(source: Path, into: Path, ignored: list[str], locales: list[str]) -> Iterator[str]:
    def passed_over(folder: str, names: list[str]) -> list[str]:
        at = os.path.relpath(folder, source)
        return [name for name in names if is_ignored_path(str(Path(at, name)), ignored)]

    # In a copy, since Django writes a file beside each template that it reads.
    with TemporaryDirectory() as name:
        scratch = Path(name)
        shutil.copytree(source, scratch / "source", ignore=passed_over)
        _gather(
            scratch / "source", scratch, ignored, locale=locales, exclude=locales, keep_pot=True
        )
        for locale in locales:
            for domain in _EXTENSIONS:
                po = _catalogue(into, locale, domain)
                for fault in catalogues.faults(scratch / f"{domain}.pot", po):
                    yield f"{po}: {fault}"


def _catalogue(folder: Path, locale: str, domain: str) -> Path:
    return folder / locale / "LC_MESSAGES" / f"{domain}.po"
