"""When a nightly backup is due, and which of the old ones to keep."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from django.conf import settings
from django.utils import timezone

from accounts.models import Backup, Player, Restore

RETRY_AFTER = timedelta(hours=1)
WEEKS = 4
LAST_OF_A_DAY = 3
"""So that one from just before an upgrade or a restore outlasts the one from just after."""


def last_night() -> datetime:
    """The latest moment at which one fell due."""
    now = timezone.now()
    today = now.replace(hour=settings.BACKUP_HOUR, minute=0, second=0, microsecond=0)
    return today if today <= now else today - timedelta(days=1)


def is_due() -> bool:
    """By the record and not by the clock alone, so a site that was off at night catches up."""
    if not settings.BACKUPS:
        return False
    night, now = last_night(), timezone.now()
    restored = Restore.objects.filter(at__range=(night, now)).values_list("at", flat=True)
    good = Backup.objects.filter(status=Backup.Status.GOOD)
    failed = Backup.objects.filter(status=Backup.Status.FAILED)
    return (
        not good.filter(at__range=(max([night, *restored]), now)).exists()
        and not failed.filter(at__range=(now - RETRY_AFTER, now)).exists()
        and Player.objects.filter(date_joined__lt=night).exists()  # A new site waits for a night.
    )


def surplus(good: Sequence[Backup]) -> list[Backup]:
    """Of good backups in the order of their making, those that need not be kept.

    It counts the days and weeks that have one, so a site that was off for a month loses none by
    that. A day keeps its first too, so pressing the button pushes out no night's.
    """
    days: dict[date, list[Backup]] = {}
    weeks: dict[tuple[int, int], Backup] = {}
    for backup in good:
        days.setdefault(backup.at.date(), []).append(backup)
        weeks.setdefault(backup.at.isocalendar()[:2], backup)
    kept = [*good[-1:], *list(weeks.values())[-WEEKS:]]
    for day in list(days.values())[-settings.BACKUP_KEEP :]:
        kept += [day[0], *day[-LAST_OF_A_DAY:]]
    return [backup for backup in good if backup not in kept]
