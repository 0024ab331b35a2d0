from contextlib import chdir
from pathlib import Path
from typing import Any

from django.conf import global_settings, settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.core.management.commands import makemessages
from django.utils.translation import to_language, to_locale

from games import plugins

_NOT_THE_PRODUCT = [".*", "node_modules", "tests"]
_NOT_THE_SITE = ["benchmarks", "data", "dist", "examples", "scripts"]
_EXTENSIONS = {"django": ["py", "html", "txt", "svg"], "djangojs": ["js"]}


class _MakeOwnMessages(makemessages.Command):
    """Writes to the `locale` folder where it is run, and not to the site's."""

    settings_available = False


class Command(BaseCommand):
    help = "Gathers every message into a language's .po files, and compiles what is translated."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("language", help="Such as fr or pt-br.")
        parser.add_argument("--game", choices=plugins.packages(), help="Only this game's messages.")

    def handle(self, *args: Any, language: str, game: str | None, **options: Any) -> None:
        if to_language(language) not in dict(global_settings.LANGUAGES):
            raise CommandError(f"Django knows no language {language!r}. Try one like fr or pt-br.")
        locale = to_locale(to_language(language))
        games = [plugins.folder(slug) for slug in ([game] if game else plugins.packages())]
        if not game:
            site = Path(settings.LOCALE_PATHS[0])
            if not ((checkout := site.parents[1]) / "manage.py").exists():
                raise CommandError(
                    "The site is translated in a checkout. For one game, use --game."
                )
            inside = [str(at.relative_to(checkout)) for at in games if at.is_relative_to(checkout)]
            self._gather("makemessages", checkout, site, locale, [*_NOT_THE_SITE, *inside])
        for folder in games:
            self._gather(_MakeOwnMessages(), folder, folder / "locale", locale, [])

    def _gather(
        self, make: BaseCommand | str, source: Path, into: Path, locale: str, ignored: list[str]
    ) -> None:
        common = {"locale": [locale], "ignore_patterns": _NOT_THE_PRODUCT + ignored, "verbosity": 0}
        try:
            into.mkdir(exist_ok=True)
            with chdir(source):
                for domain, extensions in _EXTENSIONS.items():
                    call_command(make, domain=domain, extensions=extensions, **common)
                call_command("compilemessages", **common)
        except OSError as error:
            raise CommandError(f"Cannot write the messages to {into}: {error.strerror}.") from None
        self.stdout.write(f"The messages are in {into / locale / 'LC_MESSAGES'}.")
