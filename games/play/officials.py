"""What those who run a competition do to its matches. The caller checks their right to."""

from collections.abc import Collection, Sequence
from copy import copy

from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError, invalid
from accounts.models import Player
from games import signals
from games.clocks import timers
from games.history import feed
from games.models import FormerSeat, Match, Seat, Status
from games.play import deals
from games.play.progress import advance, reconsider, welcome
from games.play.store.transaction import Change, locked
from games.play.tables import holidays_at


def pause(match_id: str, paused: bool) -> None:
    """Stops or starts the clocks. Those who are there may go on moving."""
    with locked(match_id) as change:
        if change.match.status == Status.PLAYING and change.match.paused != paused:
            change.match.paused = paused
            reconsider(change, "paused")


def excuse_absence(match_id: str, paused_for: float, but: Collection[int | None]) -> None:
    """After a pause of more than a bank, whoever runs out before moving again loses no rating.

    The players in `but` are not excused, since the timing was their choice.
    """
    with locked(match_id) as change:
        if change.match.status == Status.PLAYING and paused_for > (change.match.bank or 0):
            excused = [seat for seat in change.seats if seat.player_id not in but]
            for seat in excused:
                seat.excused_turn = seat.turn
            Seat.objects.bulk_update(excused, ["excused_turn"])
            change.save()


def add_time(match_id: str, number: int, seconds: float) -> None:
    """Less than nothing takes back what was added, but leaves time to move in, if there was."""
    with locked(match_id) as change:
        match, seat = change.match, _seat_in_play(change, number)
        if not (clock := match.clock):
            raise invalid(_("This match has no clock."))
        least = clock.bank / 2 if clock.turn_based else 60
        spare = max(0, seat.remaining(match.site_time) - least)
        timers.give(match, seat, max(seconds, -spare))
        advance(change, match.position)


def substitute(match_id: str, number: int, player: Player, undoing: bool = False) -> Player:
    """Gives a seat to someone else, with a full bank, and returns who had it.

    A forfeit stays in the log, and so still places the seat last. Any other seat is then rated
    for nobody. With `undoing` the seat goes back to whoever held it before.
    """
    with locked(match_id) as change:
        match, seat = change.match, _seat_in_play(change, number)
        if not (leaving := seat.player):
            raise invalid(_("That seat is a bot's."))
        held = FormerSeat.objects.filter(match=match, player=player)
        if change.seat_of(player.pk) or held.exclude(number=number).exists():
            words = _("%s has had a seat in this match already.")
            raise RequestError(409, "already_tried", words % player)
        if match.deal_id and not held.exists():
            deals.require_first_try(match.deal_id, [player])
        if not (undoing or seat.may_be_handed_on):
            words = _("%s keeps the seat until they ask for a substitute, leave or time out.")
            raise RequestError(409, "seat_in_use", words % leaving)
        FormerSeat.objects.create(match=match, number=number, player=leaving)
        seat.player, seat.rated = player, seat.rated and bool(seat.forfeit)
        seat.stand_in = undoing and seat.forfeit in ("resigned", "withdrawn")
        seat.may_return = seat.suspended = seat.wants_substitute = False
        seat.away_until = holidays_at(match, [player]).get(player.pk)
        flags = ["rated", "stand_in", "may_return", "suspended", "wants_substitute"]
        seat.save(update_fields=["player", "away_until", *flags])
        timers.give(match, seat, match.bank or 0, capped=True)
        advance(change, match.position, lobby=True)
        welcome(change, [seat])
        return leaving


def finish_by_bots(match_id: str) -> None:
    """For a match that has outlasted its deadline. Nobody forfeits, and it is marked so."""
    with locked(match_id) as change:
        if change.match.status == Status.PLAYING and not change.match.finished_by_bots:
            change.match.finished_by_bots = True
            change.match.moves_by_deadline = sum(seat.turn for seat in change.seats)
            for seat in change.seats:
                seat.stand_in, seat.may_return = not seat.bot, False
            Seat.objects.bulk_update(change.seats, ["stand_in", "may_return"])
            advance(change, change.match.position, "finished_by_bots", "moves_by_deadline")


def correct(match_id: str, voided: bool, places: Sequence[int] | None) -> None:
    """Changes a result, or with None gives back the places that were earned, and no play.

    A match that is in the history moves to its end, so that every mirror gets it again.
    """
    with locked(match_id) as change:
        match = change.match
        before = {"was_voided": match.voided, "former_seats": list(map(copy, change.seats))}
        match.voided, match.places_ruled = voided, places is not None
        for seat in change.seats:
            seat.place = seat.earned_place if places is None else places[seat.number]
        Seat.objects.bulk_update(change.seats, ["place"])
        signals.result_changed.send(Match, match=match, seats=change.seats)
        if match.history_position is not None:
            feed.append(match, change.seats)
        change.save("voided", "places_ruled", "history_position")
        if match.history_position is not None:
            signals.result_corrected.send(Match, match=match, **before)


def _seat_in_play(change: Change, number: int) -> Seat:
    if change.match.status != Status.PLAYING or change.match.finished_by_bots:
        raise RequestError(409, "not_playing", _("This match is not being played by people."))
    if number not in range(len(change.seats)):
        raise invalid(_("This match has the seats 0 to %d.") % (len(change.seats) - 1))
    return change.seats[number]
