from contextlib import chdir
from pathlib import Path
from typing import Any

from django.conf import global_settings, settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.utils.translation import to_language, to_locale

_NOT_THE_PRODUCT = [".*", "benchmarks", "data", "dist", "examples", "scripts", "tests"]
_EXTENSIONS = {"django": ["py", "html", "txt", "svg"], "djangojs": ["js"]}


class Command(BaseCommand):
    help = "Gathers every message into a language's .po files, and compiles what is translated."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("language", help="Such as fr or pt-br.")

    def handle(self, *args: Any, language: str, **options: Any) -> None:
        folder = Path(settings.LOCALE_PATHS[0])
        checkout = folder.parents[1]
        if not (checkout / "manage.py").exists():
            raise CommandError("Translations are made in a checkout of the source.")
        if to_language(language) not in dict(global_settings.LANGUAGES):
            raise CommandError(f"Django knows no language {language!r}. Try one like fr or pt-br.")
        locale = to_locale(to_language(language))
        folder.mkdir(exist_ok=True)
        common = {"locale": [locale], "ignore_patterns": _NOT_THE_PRODUCT, "verbosity": 0}
        with chdir(checkout):
            for domain, extensions in _EXTENSIONS.items():
                call_command("makemessages", domain=domain, extensions=extensions, **common)
            call_command("compilemessages", **common)
        self.stdout.write(f"The messages are in {folder / locale / 'LC_MESSAGES'}.")
