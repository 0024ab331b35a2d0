"""What reports and sanctions hold about a player, and what becomes of it when they leave."""

from typing import Any

from django.db.models import F, QuerySet
from django.dispatch import receiver

from accounts import signals
from accounts.models import Player, StaffAct
from accounts.privacy import mentions
from accounts.privacy.registry import PersonalData, Rows
from games.models import Quote, Report


@receiver(signals.personal_data_wanted)
def holdings(**_: Any) -> list[PersonalData]:
    record, telling = "Staff answer for what they did.", "It would tell who reported them."
    made = ["player__username", "reason", "note", "created_at"]
    return [
        PersonalData(Report, "reporter", "reports_made", made, kept=record),
        PersonalData(Report, "player", withheld=telling, kept=record),
        PersonalData(
            Quote, "player", withheld=telling, kept="Evidence, until its report is closed."
        ),
        PersonalData(StaffAct, "player", "sanctions", _sanctions, kept=record),
        PersonalData(StaffAct, "by", withheld="It is about others.", kept=record),
    ]


def _sanctions(acts: Rows) -> list[object]:
    told = acts.exclude(action__in=StaffAct.UNTOLD)
    return list(told.values("action", "reason", "at", "until"))


@receiver(signals.forgetting)
def forget(player: Player, **_: Any) -> None:
    # A suspension that ran out later would make the account active again.
    player.record.update(in_force=False)
    since = player.date_joined
    mentions.erase(player, StaffAct.objects.filter(at__gte=since), "reason")
    reports = Report.objects.filter(created_at__gte=since)
    # Locked, so that none is closed between the two ways of treating them.
    waiting = reports.filter(outcome=None).select_for_update(no_key=True).order_by("pk")
    still_open = list(waiting.values_list("pk", flat=True))
    quotes = Quote.objects.filter(at__gte=since)
    _erase_once_closed(player, reports.filter(pk__in=still_open), "note")
    _erase_once_closed(player, quotes.filter(report__in=still_open), "text")
    Quote.objects.filter(player=player).exclude(report__in=still_open).delete()
    mentions.erase(player, reports.exclude(pk__in=still_open), "note")
    mentions.erase(player, quotes.exclude(report__in=still_open), "text")


def forget_deleted(report: Report) -> None:
    """Now that it is closed, the report gives up the words and names of deleted players."""
    report.quotes.filter(player__deleted_at__isnull=False).delete()
    reworded = report.quotes.exclude(text_once_closed="")
    reworded.update(text=F("text_once_closed"), text_once_closed="")
    noted = Report.objects.filter(pk=report.pk).exclude(note_once_closed="")
    noted.update(note=F("note_once_closed"), note_once_closed="")


def _erase_once_closed(player: Player, rows: QuerySet[Any], field: str) -> None:
    """The wording is made now, since by then nothing else will know the name."""
    later = f"{field}_once_closed"
    for pk, text, reworded in list(rows.values_list("pk", field, later)):
        if (erased := mentions.without(player, reworded or text)) != text:
            rows.filter(pk=pk).update(**{later: erased})
