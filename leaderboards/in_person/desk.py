"""What the desk changes for one entrant: their name, their fixed table, their seat this round."""

from itertools import chain, count
from typing import Any

from django.db.models import Count, F, QuerySet
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError, invalid
from accounts.lib.name_keys import spelling
from accounts.models import Player
from accounts.moderation.restrictions import require_voice
from leaderboards.competitions import entries
from leaderboards.competitions.access import locked, require_not_over, require_seated
from leaderboards.competitions.models import Competition, Entry, Fixture, FixtureSeat, Format, Stage
from leaderboards.in_person import names
from leaderboards.rulings import powers

HIGHEST_TABLE = 9999


def change(event: Competition, by: Player, entry: Entry, **changes: Any) -> None:
    """Takes any of `name`, `fixed_table` and `table`, and makes all those changes or none."""
    require_in_person(event)
    with locked(event) as event:
        entry.refresh_from_db()
        if "name" in changes:
            require_voice(by)
            _rename(event, entry, names.read(changes["name"]))
        if "fixed_table" in changes:
            _fix_table(event, entry, changes["fixed_table"])
        if "table" in changes:
            _move(event, by, entry, changes["table"])
        entry.save()


def require_in_person(event: Competition) -> None:
    if not event.in_person:
        raise RequestError(404, "not_found", _("%s is not played at real tables.") % event)


def open_round(event: Competition) -> Stage | None:
    """The round under way, if its seats may change. Only in a Swiss one does no draw fix them."""
    stage = event.stages.filter(finished_at=None).first()
    if not stage or event.over or event.format != Format.SWISS:
        return None
    return stage if stage.number <= (event.knockout_after or stage.number) else None


def unreported(stage: Stage) -> QuerySet[Fixture]:
    """A report gives scores by seat, so once there is one the seats must stay."""
    return stage.fixtures.filter(status=Fixture.Status.PLAYING, reports=None, rulings=None)


def with_free_seat(stage: Stage, but: Entry | None = None) -> dict[int, Fixture]:
    """By number. Whoever has a bye waits at a table that is not in use: their own, or the first.

    `but` is the one to be seated, who cannot join themselves.
    """
    short = unreported(stage).annotate(size=Count("seats")).filter(size__lt=stage.competition.seats)
    found: dict[int, Fixture] = {table.number or 0: table for table in short}
    used = set(stage.fixtures.values_list("number", flat=True))
    byes = stage.fixtures.filter(
        status=Fixture.Status.BYE, seats__entry__in=entries.ready_now(stage.competition)
    )
    for bye in byes.annotate(fixed=F("seats__entry__fixed_table"), who=F("seats__entry")):
        numbers = chain(filter(None, [bye.fixed]), count(1))
        used.add(number := next(each for each in numbers if each not in used))
        if not but or bye.who != but.pk:
            found[number] = bye
    return found


def to_seat(event: Competition) -> list[Entry]:
    """The latest to come of those who have no table, while there is a seat to give them."""
    if not (stage := open_round(event)) or not with_free_seat(stage):
        return []
    here = entries.ready_now(event).exclude(seats__fixture__stage=stage)
    return list(here.select_related("player").order_by("-joined_at")[:10])


def seat_of(entry: Entry, stage: Stage) -> FixtureSeat | None:
    return entry.seats.filter(fixture__stage=stage).select_related("fixture").first()


def obstacle_to_leaving(table: Fixture, by: Player) -> RequestError | None:
    """At their own table an organiser could undo a loss, and leave nothing to dispute."""
    if table.status == Fixture.Status.BYE:
        return None
    if not unreported(table.stage).filter(pk=table.pk).exists():
        words = _("table: Table %d has reported its result, so its seats stay as they are.")
        return RequestError(409, "already_reported", words % table.number)
    if table.seats.filter(entry__player=by).exists():
        return powers.own_table(_("table: You cannot take anyone off your own table."))
    return None


def _rename(event: Competition, entry: Entry, name: str) -> None:
    """Also once the event is over, when a mistake is often first seen."""
    if entry.player:
        raise invalid(_("name: %s has an account, and goes by its name.") % entry)
    if spelling(name) in names.in_use(event, but=entry):
        words = _("name: Another entrant is called “%s”. Add an initial or a town.")
        raise RequestError(409, "name_taken", words % name)
    entry.entered_as = name


def _fix_table(event: Competition, entry: Entry, number: int | None) -> None:
    require_not_over(event)
    others = event.entries.exclude(pk=entry.pk).filter(fixed_table=number or 0)
    others.filter(state=Entry.State.WITHDRAWN).update(fixed_table=None)
    if holder := others.first():
        words = _("fixed_table: Table %(number)d is kept for %(name)s.")
        raise RequestError(409, "table_taken", words % {"number": number, "name": holder})
    entry.fixed_table = number


def _move(event: Competition, by: Player, entry: Entry, number: int | None) -> None:
    """Seats them at a table that is short or against a bye, or with None takes them off theirs."""
    if not (stage := open_round(event)):
        words = _("table: Seats change only while a Swiss round is being played.")
        raise RequestError(409, "not_playing", words)
    require_seated(event)
    seat = seat_of(entry, stage)
    if number == (seat.fixture.number if seat else None):
        return
    # First, since vacating may free a number, and a bye would then wait at another.
    table = with_free_seat(stage, but=entry).get(number or 0)
    if seat:
        _vacate(seat, by)
    if number is None:
        return
    if entry.state != Entry.State.ENTERED:
        raise RequestError(409, "not_entered", _("table: %s is not entered.") % entry)
    if entry.player and not entry.player.is_active:
        words = _("table: The account of %s cannot play just now.")
        raise RequestError(409, "not_entered", words % entry)
    if not table:
        words = _("table: Table %d has no free seat, or has reported its result.")
        raise RequestError(409, "no_free_seat", words % number)
    table.seats.create(seat=table.seats.count(), entry=entry)
    playing = {"status": Fixture.Status.PLAYING, "number": number}
    stage.fixtures.filter(pk=table.pk).update(revision=F("revision") + 1, **playing)
    entry.checked_in = True


def _vacate(seat: FixtureSeat, by: Player) -> None:
    """The others close up. One who is left alone has a bye."""
    table = seat.fixture
    if table.status == Fixture.Status.BYE:
        table.delete()
        return
    if error := obstacle_to_leaving(table, by):
        raise error
    seat.delete()
    for number, other in enumerate(rest := table.seats.all()):
        other.seat = number
        other.save(update_fields=["seat"])
    bye = {"status": Fixture.Status.BYE, "number": None} if len(rest) == 1 else {}
    Fixture.objects.filter(pk=table.pk).update(revision=F("revision") + 1, **bye)
