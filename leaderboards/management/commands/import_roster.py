from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from accounts.lib.errors import RequestError
from accounts.management.base import SiteCommand
from leaderboards.competitions.models import Competition, Kind
from leaderboards.files import columns, roster, vetting


class Command(SiteCommand):
    help = "Invites players to a league from CSV or xlsx, all or none."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("league", help="its slug")
        parser.add_argument("file", type=Path, help="columns: username, and maybe division, team")
        parser.add_argument("--dry-run", action="store_true", help="check it, and invite nobody")
        parser.add_argument("--event", action="store_true", help="the slug is an event's")
        for field in (*columns.FIELDS, *columns.PEOPLE):
            parser.add_argument(f"--{field}-column", help="its heading, or its number from 1")

    def handle(
        self, *args: Any, league: str, file: Path, dry_run: bool, event: bool, **options: Any
    ) -> None:
        kind = Kind.EVENT if event else Kind.LEAGUE
        competition = Competition.objects.filter(kind=kind, slug=league).first()
        if not competition:
            raise CommandError(f"There is no {kind} with the slug {league!r}.")
        asked = {field: options[f"{field}_column"] for field in (*columns.FIELDS, *columns.PEOPLE)}
        chosen = {field: column for field, column in asked.items() if column is not None}
        try:
            with Path(file).open("rb") as opened:
                listed = roster.read(
                    opened.read(settings.LARGEST_ROSTER + 1), chosen, competition.in_person
                )
            verdicts = (vetting.vet if dry_run else vetting.invite)(competition, listed)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except RequestError as error:
            raise CommandError(f"Nobody was invited. {error.detail}") from None
        if (layout := listed.layout) and layout.ignored:
            self.stderr.write(f"Names are from: {layout.label_of_names}")
            self.stderr.write(f"Ignored columns: {', '.join(layout.ignored)}")
        if faults := [f"Row {v.line.number}: {v.fault}" for v in verdicts if v.fault]:
            raise CommandError("\n".join(["Nobody was invited.", *faults]))
        for verdict in verdicts:
            self.stdout.write(_in_words(verdict, dry_run))
        for move in vetting.moves(competition, verdicts):
            self.stderr.write(f"If everyone accepts: {move}")


def _in_words(verdict: vetting.Verdict, dry_run: bool) -> str:
    parts = ["would be invited" if dry_run else "invited"]
    if verdict.guest:
        parts = ["would be entered" if dry_run else "entered"]
    if verdict.entry:
        parts = [f"already {verdict.entry.state}"]
    if verdict.tier:
        parts.append(f"division {verdict.tier}")
    if verdict.team:
        parts.append(f"team {verdict.team}")
    return f"{verdict.player or verdict.guest}: {', '.join(parts)}"
