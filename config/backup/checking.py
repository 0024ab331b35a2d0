"""Trying a backup by restoring it into a scratch folder. The site is only read."""

import logging
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import CommandError

from config.backup import archive, databases, restoring
from games.history.verify import difference
from games.models import Match
from games.models.known_game import with_rules

logger = logging.getLogger(__name__)

NEWEST, AT_RANDOM = 20, 30
"""How many matches are replayed."""


def check(path: Path) -> int:
    """The number of matches that were replayed.

    It stops short of marking the copy as restored, which would tell the real site's players.
    """
    with TemporaryDirectory(prefix=".check-", dir=path.parent) as folder:
        manifest = archive.unpack(path, Path(folder))
        with databases.sqlite(Path(folder, archive.DATABASE)) as copy, databases.as_default(copy):
            found = databases.count_rows(copy)
            for table, rows in manifest.rows.items():
                if found.get(table) != rows:
                    back = found.get(table, "none")
                    raise CommandError(f"Of the {rows} rows of {table}, {back} came back.")
            restoring.prepare(copy, manifest)
            ids = Match.objects.filter(with_rules()).values_list("pk", flat=True)
            sample = {*ids.order_by("-created_at")[:NEWEST], *ids.order_by("?")[:AT_RANDOM]}
            wrong = sorted(filter(_differs, sample))
    # A fault that the site has too must not cost it every backup from now on.
    with databases.site() as site, databases.as_default(site):
        for match in wrong:
            if not _differs(match):
                raise CommandError(f"Match {match} replays on the site, and not from the backup.")
            logger.warning("Match %s differs from its replay. Run verify_matches.", match)
    return len(sample)


def _differs(match_id: str) -> bool:
    match = Match.objects.filter(pk=match_id).first()
    try:
        return match is not None and difference(match) is not None
    except Exception:  # A game's rules may raise anything.
        logger.exception("Match %s cannot be replayed", match_id)
        return True
