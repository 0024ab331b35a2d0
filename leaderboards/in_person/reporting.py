"""Reporting, confirming and disputing a real table's result, under its event's lock."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from accounts.lib.rate_limits import Limit
from accounts.models import Player
from accounts.notifications import inbox
from leaderboards.competitions import access, fixtures, stages, webhooks
from leaderboards.competitions.fixtures import SeatResult
from leaderboards.competitions.models import Competition, Fixture
from leaderboards.in_person import tables
from leaderboards.in_person.models import TableReport
from leaderboards.in_person.tables import RealTable, Status, results_of
from leaderboards.rulings import verdict

Action = TableReport.Action

MOST_REPORTS = 50
"""From the players of one table."""
ENTRIES = Limit("table_results", 3000, 3600)
"""From one organiser."""


@dataclass(frozen=True)
class Sender:
    """An account, or a browser that has the table's slip."""

    seat: int | None
    player: Player | None = None
    browser: str = ""
    organiser: bool = False

    @property
    def key(self) -> int | str:
        return self.player.pk if self.player else self.browser

    def made(self, report: TableReport) -> bool:
        return report.sender == self.key or (self.seat is not None and report.seat == self.seat)


def sender_for(table: RealTable, player: Player) -> Sender | None:
    """None unless they sit at it or run its event."""
    seat = next((n for n, e in enumerate(table.entries) if e.player_id == player.pk), None)
    organiser = access.may_run(table.fixture.stage.competition, player)
    return Sender(seat, player, organiser=organiser) if organiser or seat is not None else None


def not_at_table() -> RequestError:
    words = _("Only the players at this table, or an organiser, can do that.")
    return RequestError(403, "not_at_table", words)


def reseated() -> RequestError:
    words = _("The players at this table have changed. Check each score, and send them again.")
    return RequestError(409, "reseated", words)


def send(
    table: RealTable,
    sender: Sender,
    action: str,
    results: Sequence[SeatResult] = (),
    report: int | None = None,
    request_id: str = "",
) -> RealTable:
    """Stores a result, or confirms or disputes one, and returns the table as it then stands.

    `report` is the one to confirm. What is sent again with one `request_id` is stored only once.
    """
    new = TableReport(fixture=table.fixture, action=action, results=list(results), seat=sender.seat)
    new.by, new.browser, new.by_organiser = sender.player, sender.browser, sender.organiser
    if request_id:
        request = request_id, sender.key, str(action), new.results, report
        new.digest = hashlib.sha256(repr(request).encode()).hexdigest()
    if sender.organiser:
        ENTRIES.spend(sender.key)
    with locked(table) as fresh:
        if fresh.lineup != table.lineup:
            raise reseated()
        repeated = new.digest and any(new.digest == each.digest for each in fresh.reports)
        if not repeated and _is_news(fresh, sender, new, report):
            _store(fresh, sender, new)
    return tables.find(table.fixture.stage, table.number)


def may_change(table: RealTable, sender: Sender) -> bool:
    """A confirmed result is closed to players, unless an organiser at the table entered it."""
    return not table.ruled and (sender.organiser or table.own_table or not table.confirmed)


@contextmanager
def locked(table: RealTable) -> Iterator[RealTable]:
    """A fresh copy, for one transaction. Then the round ends, if that was its last result."""
    with access.locked(table.fixture.stage.competition) as event:
        yield tables.find(table.fixture.stage, table.number)
    stages.catch_up(event)


def publish(table: RealTable) -> None:
    """Gives a locked table's fixture the result that its reports and rulings come to."""
    fixture, results = table.fixture, table.confirmed
    voided, places = verdict.for_standings(list(fixture.rulings.all()))
    if not results:
        status, results = Fixture.Status.PLAYING, [SeatResult()] * len(table.entries)
    elif places:
        status = Fixture.Status.COUNTED
        results = [each._replace(place=n) for each, n in zip(results, places, strict=True)]
    else:
        nobody_came = all(each.forfeit for each in results)
        status = Fixture.Status.ABORTED if nobody_came else Fixture.Status.COUNTED
    status = Fixture.Status.VOIDED if voided else status
    fixtures.record(fixture, status, results, bool(places and table.confirmed))
    # An aborted table may have ended a knockout early, so its round must be judged again.
    if status != fixture.status and (status == "playing" or fixture.status == "aborted"):
        _reopen_round(fixture)


def notify(table: RealTable, kind: str, players: Sequence[int | None], but: Player | None) -> None:
    stage = table.fixture.stage
    told = {player for player in players if player} - {but and but.pk}
    facts: dict[str, Any] = {"number": stage.number, "table": table.number}
    inbox.notify(told, kind, table.get_absolute_url(), competition=stage.competition_id, **facts)


def _is_news(table: RealTable, sender: Sender, new: TableReport, report: int | None) -> bool:
    """Whether it would change anything. It completes a confirmation, and refuses what is barred."""
    if table.ruled:
        words = _("A ruling stands on this table. An organiser must undo it first.")
        raise RequestError(409, "ruled", words)
    if new.action != Action.RESULT and not table.claims:
        raise RequestError(409, "nothing_reported", _("Nobody has reported this table's scores."))
    if new.action == Action.CONFIRM:
        new.results = _to_confirm(table, report).results
    own = [claim for claim in table.claims.values() if sender.made(claim)]
    if table.confirmed and results_of(new) == table.confirmed:
        return table.own_table and sender.organiser and sender.seat is None
    if not may_change(table, sender):
        words = _("This result is confirmed. If it is wrong, ask an organiser to correct it.")
        raise RequestError(409, "already_confirmed", words)
    if sender.organiser:
        # Agreeing with another player is what anyone at the table may do, and needs no mark.
        agrees = new.action == Action.CONFIRM and table.status == Status.REPORTED and not own
        new.by_organiser = not (agrees and sender.seat is not None)
    elif new.action != Action.RESULT and len(own) == len(table.claims):
        words = _("That is your own report. Another player must confirm or dispute it.")
        raise RequestError(403, "own_report", words)
    if new.action == Action.DISPUTE:
        return sender.key not in table.objectors
    last = table.claims.get(sender.key)
    unchanged = last and results_of(last) == results_of(new) and sender.key not in table.objectors
    return sender.organiser or not unchanged


def _to_confirm(table: RealTable, report: int | None) -> TableReport:
    if report is None and len(table.versions) > 1:
        words = _("The reports differ. Say which one is right, or send the scores.")
        raise RequestError(409, "disputed", words)
    if chosen := next((c for c in table.claims.values() if report in (None, c.pk)), None):
        return chosen
    words = _("The scores have changed since you looked. Check them again.")
    raise RequestError(409, "report_changed", words)


def _store(table: RealTable, sender: Sender, new: TableReport) -> None:
    if not sender.organiser and sum(not r.by_organiser for r in table.reports) >= MOST_REPORTS:
        words = _("This table has sent %d reports, which is the most. Ask an organiser.")
        raise RequestError(409, "too_many_reports", words % MOST_REPORTS)
    was_disputed, had_result = table.disputed, bool(table.ever_confirmed)
    before = table.confirmed
    new.save()
    table.add(new)
    publish(table)
    if (results := table.confirmed) and results != before:
        webhooks.table_confirmed(table.fixture, table.entries, results, table.corrected)
    # Pages show reports too, and follow this number.
    Fixture.objects.filter(pk=table.fixture.pk).update(revision=F("revision") + 1)
    seated = [entry.player_id for n, entry in enumerate(table.entries) if n != sender.seat]
    if table.disputed and not was_disputed:
        organisers = table.fixture.stage.competition.all_organisers.values_list("pk", flat=True)
        notify(table, "table_disputed", [*seated, *organisers], sender.player)
    elif table.status == Status.REPORTED or (table.confirmed and new.own_table):
        notify(table, "table_reported", seated, sender.player)
    elif table.confirmed and had_result:
        notify(table, "table_corrected", seated, sender.player)


def _reopen_round(fixture: Fixture) -> None:
    """The latest round waits for its result again. Once a later one is paired, that stands."""
    stage, event = fixture.stage, fixture.stage.competition
    if stage.finished_at and not event.stages.filter(number__gt=stage.number).exists():
        event.stages.filter(pk=stage.pk).update(finished_at=None)
        finished = Competition.objects.filter(pk=event.pk, status=Competition.Status.FINISHED)
        finished.update(status=Competition.Status.PLAYING)
