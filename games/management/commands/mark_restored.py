from typing import Any

from django.contrib.sessions.models import Session

from accounts.management.base import SiteCommand
from games.play import writer


class Command(SiteCommand):
    help = "Run it before serving a database that any tool but `restore` has put back in time."

    def handle(self, *args: Any, **options: Any) -> None:
        Session.objects.all().delete()  # Some may have been signed out since.
        for note in writer.mark_restored():
            self.stdout.write(note)
        self.stdout.write("Mirrors that are ahead of this database will be told to start again.")
