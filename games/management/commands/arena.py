import json
import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from games.arena import report
from games.arena.contest import Contest
from games.arena.errors import ArenaError
from games.rules.registry import GAMES


class Command(BaseCommand):
    help = "Plays bots against each other on all cores, with no server, and rotates their seats."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", help=", ".join(GAMES))
        parser.add_argument(
            "--bots",
            required=True,
            help="For each seat a level, or a bot of your own: my_module:my_bot,normal,easy",
        )
        parser.add_argument("--matches", type=int, required=True)
        parser.add_argument("--seed", type=int, default=0, help="The same seed, the same matches")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        sys.path.append(str(Path.cwd()))  # For a bot's module. The players' processes inherit it.
        levels = tuple(level.strip() for level in options["bots"].split(","))
        try:
            contest = Contest(options["game"], levels, options["matches"], options["seed"])
            standings = contest.standings()
        except ArenaError as error:
            raise CommandError(error) from None
        except KeyboardInterrupt:
            raise CommandError("Stopped before the last match.", returncode=130) from None
        if options["json"]:
            self.stdout.write(json.dumps(report.as_data(contest, standings), indent=2))
        else:
            self.stdout.write(report.as_text(contest, standings))
