from typing import Any

from django.core.management import CommandError

from accounts.management.base import SiteCommand
from leaderboards import demo


class Command(SiteCommand):
    help = "Fills an empty site with a club whose competitions bots play, all marked as demo data."

    def handle(self, *args: Any, **options: Any) -> None:
        if not demo.site_is_empty():
            raise CommandError(
                "This site has players or matches already. "
                "Set PLAZA_DATA_DIR to a new folder to try the demo."
            )
        for competition in demo.fill():
            self.stdout.write(f"Played {competition}: {competition.get_absolute_url()}")
        self.stdout.write(f"Their club, with a circuit: /clubs/{demo.CLUB}/")
