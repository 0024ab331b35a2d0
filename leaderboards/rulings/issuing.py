"""Making a ruling: its record and all that follows from it, in one transaction.

Locks are taken in the order of competition, match, head of the history, deal.
"""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError, invalid
from accounts.lib.rate_limits import Limit
from accounts.models import Player
from accounts.moderation.restrictions import require_voice
from accounts.notifications import inbox
from games.boards.registry import BOARDS
from games.models import Deal, Match, Status
from games.play import queries, writer
from games.play.store.transaction import Change, locked
from leaderboards.competitions import access
from leaderboards.competitions.models import Fixture
from leaderboards.daily.teams import rank_day
from leaderboards.ratings import fold
from leaderboards.rulings import powers, verdict
from leaderboards.rulings.details import read_details, read_reason, require_ranking
from leaderboards.rulings.models import ON_THE_RESULT, Action, Ruling

RULINGS = Limit("rulings", 1000, 3600)


def issue(match_id: str, by: Player, action: str, reason: str, **details: Any) -> Ruling:
    """`details.NEEDS` lists what each action takes. A `player` is a Player or a name."""
    RULINGS.spend(by.pk)
    return make(match_id, by, action, reason, **details)


def make(match_id: str, by: Player, action: str, reason: str, **details: Any) -> Ruling:
    """As `issue`, for a caller that has counted it against the limit already."""
    competition = powers.competition_of(match_id)
    with access.locked(competition) if competition else nullcontext(), locked(match_id) as change:
        match = change.match
        if not powers.may_rule(competition, by):
            if match.private and not change.seat_of(by.pk):
                raise queries.no_such_match()
            words = _("Only staff, or the organisers of its league or event, can rule on a match.")
            raise RequestError(403, "not_organiser", words)
        require_voice(by)  # Its reason is published.
        details, earlier = read_details(action, details), list(match.rulings.all())
        ruling = Ruling(match=match, competition=competition, by=by, by_staff=by.is_staff)
        ruling.fixture = Fixture.objects.filter(match=match).first()
        ruling.action, ruling.reason = action, read_reason(reason)
        ruling.places, ruling.seat = details.get("places"), details.get("seat")
        ruling.seconds = details.get("seconds")
        if action == Action.UNDO:
            ruling.undoes = to_undo(details["ruling"], earlier)
        powers.require_not_own_table(ruling, match)
        powers.require_not_overriding(ruling, earlier)
        if (ruling.undoes or ruling).action in ON_THE_RESULT:
            _rule_on_result(ruling, match, earlier)
        else:
            _rule_on_seat(ruling, change, earlier, details)
        _notify(change, ruling)
        return ruling


def to_undo(number: int, earlier: Sequence[Ruling]) -> Ruling:
    if not (ruling := next((each for each in earlier if each.pk == number), None)):
        raise invalid(_("ruling: This match has no such ruling."))
    if ruling.action == Action.UNDO:
        raise invalid(_("ruling: That is an undoing. Make the first ruling again instead."))
    if ruling not in verdict.standing(earlier):
        raise _no_change(_("That ruling has been undone already."))
    return ruling


def _rule_on_result(ruling: Ruling, match: Match, earlier: Sequence[Ruling]) -> None:
    rated_as = verdict.for_ratings(earlier)
    if ruling.action == Action.VOID:
        if match.started_at is None:
            raise RequestError(409, "not_started", _("This match has not started."))
        # Staff may repeat an organiser's void, and so carry it into the ratings.
        if rated_as.voided if ruling.by_staff else match.voided:
            raise _no_change(_("This match is void already."))
    elif ruling.action == Action.RESTORE:
        if not (match.voided or match.places_ruled):
            raise _no_change(_("This match stands as it was played."))
        ruling.lifts_void = match.voided
    elif ruling.places is not None:
        if BOARDS[match.game].game.cooperative:
            raise invalid(_("A team has no places among its seats."))
        if match.status != Status.FINISHED:
            raise RequestError(
                409, "not_finished", _("Places can be set once the match has finished.")
            )
        require_ranking(ruling.places, match.seat_count)
        ruling.lifts_void = match.voided
    ruling.save()
    rulings = [*earlier, ruling]
    writer.correct(match.id, *verdict.for_standings(rulings))
    if verdict.for_ratings(rulings) != rated_as:
        fold.refold_from(match)
        _rank_day_again(match)


def _rank_day_again(match: Match) -> None:
    if match.deal_id:
        deal = Deal.objects.select_for_update(no_key=True).get(pk=match.deal_id)
        if not deal.sealed:
            rank_day(deal)


def _rule_on_seat(
    ruling: Ruling, change: Change, earlier: Sequence[Ruling], details: dict[str, Any]
) -> None:
    """`change` has the seats as they were. The writer checks first, and an error rolls it back."""
    match_id, undone = change.match.id, ruling.undoes
    limited = change.match.rated and not ruling.by_staff
    if ruling.action == Action.ADD_TIME:
        writer.add_time(match_id, details["seat"], details["seconds"])
        ruling.player = change.seats[details["seat"]].player
        if limited:
            powers.require_time_to_give(ruling, earlier)
    elif ruling.action == Action.SUBSTITUTE:
        ruling.player = powers.willing_substitute(ruling.competition, details["player"])
        ruling.replaced = writer.substitute(match_id, details["seat"], ruling.player)
        if limited:
            powers.require_seat_to_give(ruling, earlier)
    elif undone and undone.replaced:
        later = [each for each in verdict.standing(earlier) if each.pk > undone.pk]
        if any(each.replaced_id and each.seat == undone.seat for each in later):
            words = _("That seat has changed hands again. Undo the later ruling first.")
            raise RequestError(409, "superseded", words)
        writer.substitute(match_id, undone.seat or 0, undone.replaced, undoing=True)
    elif undone:
        writer.add_time(match_id, undone.seat or 0, -(undone.seconds or 0))
    ruling.save()


def _notify(change: Change, ruling: Ruling) -> None:
    """Notifies everyone who has or had a seat."""
    match = change.match
    holders = {*match.seats.values_list("player", flat=True)}
    holders |= {*match.former_seats.values_list("player", flat=True)}
    inbox.notify(
        filter(None, holders), "ruling", reverse("match", args=[match.id]), ruling=ruling.pk
    )


def _no_change(words: str) -> RequestError:
    return RequestError(409, "no_change", words)
