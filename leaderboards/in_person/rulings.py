"""Rulings on a real table. It has no clock, and a rating never rests on it."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError, invalid
from accounts.models import Player
from accounts.moderation.restrictions import require_voice
from accounts.notifications import inbox
from leaderboards.competitions import access
from leaderboards.in_person import reporting
from leaderboards.in_person.tables import RealTable, Status
from leaderboards.rulings import issuing, powers
from leaderboards.rulings.details import read_details, read_reason, require_ranking
from leaderboards.rulings.models import ON_THE_RESULT, Action, Ruling

ACTIONS = [str(action) for action in (*ON_THE_RESULT, Action.UNDO)]


def issue(table: RealTable, by: Player, action: str, reason: str, **details: Any) -> Ruling:
    event, seated = table.fixture.stage.competition, [e.player_id for e in table.entries]
    access.require_organiser(event, by)
    if by.pk in seated:
        raise powers.own_table(_("You cannot rule on a table at which you have a seat."))
    issuing.RULINGS.spend(by.pk)
    require_voice(by)  # Its reason is published.
    details = read_details(action, details)
    ruling = Ruling(fixture=table.fixture, competition=event, by=by, by_staff=by.is_staff)
    ruling.action, ruling.reason, ruling.places = action, read_reason(reason), details.get("places")
    with reporting.locked(table) as table:
        earlier = list(table.fixture.rulings.all())
        if action == Action.UNDO:
            ruling.undoes = issuing.to_undo(details["ruling"], earlier)
        powers.require_not_overriding(ruling, earlier)
        _check(ruling, table)
        ruling.save()
        reporting.publish(table)
        inbox.notify(filter(None, seated), "ruling", table.get_absolute_url(), ruling=ruling.pk)
    return ruling


def _check(ruling: Ruling, table: RealTable) -> None:
    voided = table.status == Status.VOIDED
    ruling.lifts_void = voided and ruling.action in (Action.RESTORE, Action.SET_PLACES)
    if ruling.action == Action.VOID and voided:
        raise RequestError(409, "no_change", _("This match is void already."))
    if ruling.action == Action.RESTORE and not table.ruled:
        raise RequestError(409, "no_change", _("This match stands as it was played."))
    if ruling.places is not None:
        if table.fixture.stage.competition.in_teams:
            raise invalid(_("A team has no places among its seats."))
        if not table.confirmed:
            words = _("Places can be set once the table's result is confirmed.")
            raise RequestError(409, "not_finished", words)
        require_ranking(ruling.places, len(table.entries))
