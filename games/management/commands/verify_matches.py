from typing import Any

from django.core.management import CommandError

from accounts.management.base import SiteCommand
from games.history.verify import difference
from games.models import Match
from games.models.known_game import with_rules
from games.play.store.transaction import locked


class Command(SiteCommand):
    help = "Replays every stored match and compares. Exits with 1 if any differs."

    def handle(self, *args: Any, **options: Any) -> None:
        ids = list(
            Match.objects.filter(with_rules()).order_by("created_at").values_list("id", flat=True)
        )
        if skipped := Match.objects.exclude(with_rules()).count():
            self.stdout.write(f"Matches skipped, since their rules are not installed: {skipped}.")
        wrong = 0
        for match_id in ids:
            if difference(Match.objects.get(pk=match_id)) is None:
                continue
            # A move may have landed between our reads, so look again with the match held still.
            with locked(match_id) as change:
                if fault := difference(change.match):
                    wrong += 1
                    self.stdout.write(f"{match_id}: {fault}")
        if wrong:
            raise CommandError(f"{wrong} of {len(ids)} matches differ from their replay.")
        self.stdout.write(f"Matches replayed: {len(ids)}. All agree with what is stored.")
