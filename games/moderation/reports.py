"""Making a report, and closing it."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import IntegrityError
from django.db.models import F
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.authentication import guests
from accounts.lib.errors import RequestError, invalid
from accounts.lib.parsing import one_line
from accounts.lib.rate_limits import Limit
from accounts.models import Player, StaffAct
from accounts.moderation import bans
from accounts.notifications import inbox
from games.models import ChatLine, Quote, Report
from games.moderation import evidence
from games.play.store.transaction import writing

REPORTS = Limit("reports", 10, 3600)
LONGEST_NOTE = 1000

_COPIED = ("room_id", "audience", "seat", "player_id", "text", "at")


class Subject(NamedTuple):
    """Something that the player has written outside chat, such as a club's page."""

    source: str
    title: str
    text: str


def file(
    reporter: Player,
    player: Player,
    reason: str,
    note: str,
    lines: Sequence[ChatLine] = (),
    line: ChatLine | None = None,
    subject: Subject | None = None,
) -> Report:
    """It quotes the `lines`, of which `line` is the one complained of, or copies the `subject`."""
    note = "\n".join(filter(None, map(one_line, note.splitlines())))
    guests.require_member(reporter)
    if reporter == player:
        raise invalid(_("You cannot report yourself."))
    if not (note or line or subject or reason == Report.Reason.NAME):
        raise invalid(_("Say what happened, so that staff know where to look."))
    REPORTS.spend(reporter.pk)
    source = f"{line.room_id} {line.number}" if line else "profile"
    if subject:
        source = subject.source
        with translation.override(settings.LANGUAGE_CODE):  # Staff read it, not the reporter.
            heading = _("As it stood when reported:")
        note = f"{note}\n\n{heading}\n{subject.text}".strip()
    try:
        with writing():
            report = reporter.reports_made.create(
                player=player, source=source, reason=reason, note=note
            )
            Quote.objects.bulk_create(
                Quote(
                    report=report, reported=each == line, **{n: getattr(each, n) for n in _COPIED}
                )
                for each in lines
            )
            inbox.notify(evidence.moderators_of(player), "new_report", reverse("staff-queue"))
    except IntegrityError:
        words = _("You have reported this already, and will hear from staff in your inbox.")
        raise RequestError(409, "already_reported", words) from None
    return report


def close(
    report: Report, by: Player, action: str, reason: str, length: timedelta | None = None
) -> StaffAct:
    """The reporter learns whether staff acted, and neither how nor why."""
    evidence.require_readable(report, by)
    with writing():
        outcome = bans.apply(by, report.player, action, reason, length)
        if not Report.objects.filter(pk=report.pk, outcome=None).update(outcome=outcome):
            raise RequestError(409, "already_closed", _("This report has been dealt with already."))
        _forget_deleted(report)
        if not report.reporter.deleted_at:
            acted = action != StaffAct.Action.DISMISS
            inbox.notify([report.reporter_id], "report", reverse("my-reports"), acted=acted)
        return outcome


def _forget_deleted(report: Report) -> None:
    """Now that it is closed, the report gives up the words and names of deleted players."""
    report.quotes.filter(player__deleted_at__isnull=False).delete()
    reworded = report.quotes.exclude(text_once_closed="")
    reworded.update(text=F("text_once_closed"), text_once_closed="")
    noted = Report.objects.filter(pk=report.pk).exclude(note_once_closed="")
    noted.update(note=F("note_once_closed"), note_once_closed="")
