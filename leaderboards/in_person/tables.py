"""Finding real tables, and what their reports come to."""

from typing import NamedTuple

from django.db import models
from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.lib.errors import RequestError
from leaderboards.competitions.fixtures import SeatResult
from leaderboards.competitions.models import Competition, Entry, Fixture, FixtureSeat, Stage
from leaderboards.in_person import slips
from leaderboards.in_person.models import TableReport


class Status(models.TextChoices):
    PLAYING = "playing", gettext_lazy("Playing")
    REPORTED = "reported", gettext_lazy("Reported")
    DISPUTED = "disputed", gettext_lazy("Disputed")
    CONFIRMED = "confirmed", gettext_lazy("Confirmed")
    VOIDED = "voided", gettext_lazy("Voided")


class Line(NamedTuple):
    entry: Entry
    score: int | None
    place: int | None
    forfeit: bool


class RealTable:
    """A fixture that `listed` gave, with its reports read in order.

    Each sender's latest scores are their *claim*. An organiser's claim clears all others.
    """

    def __init__(self, fixture: Fixture) -> None:
        self.fixture, self.number = fixture, fixture.number or 0
        self.entries = [seat.entry for seat in fixture.seats.all()]
        self.reports: list[TableReport] = []
        self.claims: dict[int | str, TableReport] = {}
        self.objectors: set[int | str] = set()
        self.ever_confirmed: list[list[SeatResult]] = []
        for report in fixture.reports.all():
            self.add(report)

    def add(self, report: TableReport) -> None:
        self.reports.append(report)
        if report.action == TableReport.Action.DISPUTE:
            self.objectors.add(report.sender)
        elif report.by_organiser:
            self.claims, self.objectors = {report.sender: report}, set()
        else:
            self.claims[report.sender] = report
            self.objectors.discard(report.sender)
        if (results := self.confirmed) and results not in self.ever_confirmed:
            self.ever_confirmed.append(results)

    @property
    def lineup(self) -> str:
        """It changes when the desk seats someone here, or takes them away."""
        return "-".join(str(entry.pk) for entry in self.entries)

    @property
    def versions(self) -> list[TableReport]:
        """The first claim of each result that is claimed."""
        first: dict[tuple[SeatResult, ...], TableReport] = {}
        for claim in self.claims.values():
            first.setdefault(tuple(results_of(claim)), claim)
        return list(first.values())

    @property
    def disputed(self) -> bool:
        return bool(self.objectors) or len(self.versions) > 1

    @property
    def confirmed(self) -> list[SeatResult] | None:
        """The result, if an organiser or two seats claim it and nobody says otherwise."""
        claims = self.claims.values()
        backed = any(c.by_organiser for c in claims) or len({c.seat for c in claims}) > 1
        return results_of(self.versions[0]) if backed and not self.disputed else None

    @property
    def status(self) -> Status:
        if self.fixture.status == Fixture.Status.VOIDED:
            return Status.VOIDED
        if self.disputed:
            return Status.DISPUTED
        if self.confirmed:
            return Status.CONFIRMED
        return Status.REPORTED if self.claims else Status.PLAYING

    @property
    def own_table(self) -> bool:
        """Whether an organiser who sits at it entered its result."""
        return any(claim.own_table for claim in self.claims.values())

    @property
    def corrected(self) -> bool:
        return len(self.ever_confirmed) > 1

    @property
    def ruled(self) -> bool:
        return self.status == Status.VOIDED or self.fixture.places_ruled

    @property
    def lines(self) -> list[Line]:
        """By seat: the result as it counts, or else as it was first claimed."""
        if self.claims and not self.confirmed:
            return self.lines_of(self.versions[0])
        return [Line(s.entry, s.score, s.place, s.forfeit) for s in self.fixture.seats.all()]

    def lines_of(self, report: TableReport) -> list[Line]:
        return [Line(e, *result) for e, result in zip(self.entries, report.results, strict=False)]

    def name_behind(self, report: TableReport) -> str:
        return str(report.by if report.seat is None else self.entries[report.seat])

    def get_absolute_url(self) -> str:
        return slips.table_url(self.fixture)


def results_of(report: TableReport) -> list[SeatResult]:
    return [SeatResult(*result) for result in report.results]


def listed(fixtures: QuerySet[Fixture]) -> QuerySet[Fixture]:
    """The tables among them, in order, with all that a `RealTable` reads."""
    return (
        fixtures.exclude(number=None)
        .select_related("stage__competition")
        .prefetch_related(
            Prefetch("seats", FixtureSeat.objects.select_related("entry__player")),
            Prefetch("reports", TableReport.objects.select_related("by")),
        )
        .order_by("stage__number", "number")
    )


def find_round(event: Competition, number: int) -> Stage:
    if not event.in_person:
        raise RequestError(404, "not_found", _("%s is played online, not at real tables.") % event)
    if not (stage := event.stages.filter(number=number).first()):
        raise RequestError(404, "not_found", _("That round has not been played."))
    return stage


def find(stage: Stage, number: int) -> RealTable:
    if not (fixture := listed(stage.fixtures.filter(number=number)).first()):
        words = _("Round %(round)d has no table %(table)d.")
        raise RequestError(404, "not_found", words % {"round": stage.number, "table": number})
    return RealTable(fixture)
