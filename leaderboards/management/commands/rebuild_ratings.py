from typing import Any

from django.core.management import CommandError, CommandParser

from accounts.management.base import SiteCommand
from leaderboards.ratings.fold import catching_up
from leaderboards.ratings.rebuild import rebuild


class Command(SiteCommand):
    help = "Recomputes ratings from results. It is safe beside a running server."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--check", action="store_true", help="write nothing, and exit with 1 on a difference"
        )

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        found = 0
        for game in sorted(catching_up()):
            self.stdout.write(f"The ratings of {game} are still catching up with a ruling.")
        for difference in rebuild(write=not check):
            found += 1
            self.stdout.write(f"{'Differs' if check else 'Fixed'}: {difference}")
        if found and check:
            raise CommandError(f"Differences: {found}. Run this without --check to fix them.")
        self.stdout.write(
            f"Differences fixed: {found}." if found else "Ratings agree with results."
        )
