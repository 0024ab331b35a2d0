"""From making a table to the start of play."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import TypeVar

import msgspec
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.authentication import guests
from accounts.lib.errors import RequestError
from accounts.models import Player
from accounts.moderation.restrictions import require_voice
from games import limits
from games.boards.registry import BOARDS
from games.matchmaking import invitations
from games.models import ChatLine, Deal, Holiday, Match, Seat, Status
from games.models.match import new_invitation
from games.play import deals
from games.play.match_spec import Table, require_bot
from games.play.progress import abort, advance, welcome
from games.play.queries import invites
from games.play.store.transaction import Change, locked, writing
from games.rules import deal

OPEN_FOR = timedelta(days=1)
OPEN_FOR_LIVE = timedelta(minutes=30)
"""With a clock of minutes, nobody expects to be called to a table hours after sitting down."""

T = TypeVar("T")

Occupant = Player | str
"""A player, or the level of a built-in bot."""


def open_table(host: Player, table: Table) -> Match:
    guests.require_may_start(host)
    if host.is_guest:
        if len(table.bots) < table.seats - 1:
            raise guests.members_only()
        table = replace(table, private=not table.daily)
    match = table.as_match()
    match.private |= host.is_guest  # So it is in no rating, ranking or public history.
    _require_voice_for(match, host)
    limits.NEW_TABLES.spend(host.pk)
    with writing():
        if table.daily:
            deals.enter(match, deals.today(table.game))
        return _create(match, [host, *table.bots])


def start_table(
    table: Table,
    players: Sequence[Player],
    deal: Deal | None = None,
    unrated: Collection[Player] = (),
    paused: bool = False,
) -> Match:
    """For a competition: play begins at once, with the players seated in the order given."""
    match = table.as_match()
    match.paused = paused
    with writing():
        if deal:
            deals.enter(match, deal)
        _create(match, [*players, *table.bots])
        if unrated:
            match.seats.filter(player__in=unrated).update(rated=False)
        return match


def join(match_id: str, player: Player, invitation: str = "") -> None:
    with locked(match_id) as change:
        match = change.match
        if change.seat_of(player.pk):
            return
        guests.require_member(player)
        if match.by_invitation and not invites(match, invitation):
            raise RequestError(403, "not_invited", _("This table needs its invitation."))
        _require_free_seat(match)
        if invitations.keeps_out(change, player):
            raise RequestError(403, "not_invited", _("This table is not open to you."))
        _seat(change, [*_occupants(change), player])
        invitations.settle(match, player if match.status == Status.OPEN else None)


def add_bot(match_id: str, host: Player, level: str) -> None:
    with locked(match_id) as change:
        if change.own_seat(host.pk).number != 0 and change.match.status == Status.OPEN:
            raise RequestError(403, "not_host", _("Only the host can add a bot."))
        _require_free_seat(change.match)
        require_bot(change.match.game, level, change.match.options)
        _seat(change, [*_occupants(change), level])
        _settle_if_shut(change.match)


def leave(match_id: str, player: Player) -> None:
    """If the host leaves, the next to have joined is host. The last to leave closes the table.

    A private table gets a new invitation, since whoever leaves knows the old one.
    """
    with locked(match_id) as change:
        change.own_seat(player.pk)
        if change.match.status != Status.OPEN:
            raise RequestError(409, "already_started", _("This table is no longer open to leave."))
        if change.match.private:
            _renew(change)
        _seat(change, [each for each in _occupants(change) if each != player])
        _settle_if_shut(change.match)


def renew_invitation(match_id: str, player: Player) -> None:
    """For the host. The start shuffles the seats, so from then on it is for anyone seated."""
    with locked(match_id) as change:
        if change.own_seat(player.pk).number != 0 and change.match.status == Status.OPEN:
            raise RequestError(403, "not_host", _("Only the host can renew the link."))
        if not change.match.by_invitation:
            raise RequestError(
                409, "no_invitation", _("This table is open to all, with no invitation.")
            )
        _renew(change)


def hand_over(match_id: str, guest: Player, player: Player) -> None:
    """A guest's seat and chat go to their account. The match is private, so in no rating."""
    with locked(match_id) as change:
        if seat := change.seat_of(guest.pk):
            seat.player = player
            seat.save(update_fields=["player"])
            ChatLine.objects.filter(room=match_id, player=guest).update(player=player)
            change.save()
            if change.match.status == Status.PLAYING:
                welcome(change, [seat])


def close_if_abandoned(match_id: str) -> None:
    with locked(match_id) as change:
        if change.match.status == Status.OPEN and change.match.has_rules:
            abort(change)
            invitations.settle(change.match)


def rematch(match_id: str, player: Player) -> Match:
    """The first to ask opens a like table for the same people, and the others join it."""
    guests.require_may_start(player)
    with locked(match_id) as change:
        old = change.match
        change.own_seat(player.pk)
        if old.status != Status.FINISHED:
            raise RequestError(409, "not_finished", _("A rematch waits for the end of this match."))
        if old.rematch and old.rematch.status != Status.ABORTED:
            join(old.rematch.id, player, old.rematch.invitation)
            return old.rematch
        bots = tuple(seat.bot for seat in change.seats if seat.bot)
        table = Table(
            old.game,
            old.seat_count,
            bots,
            old.opened_rated,
            old.private,
            options=old.options,
            clock=old.clock,
            hints=old.hints,
        )
        new = table.as_match()
        _require_voice_for(new, player)
        new.by_invitation = True
        limits.NEW_TABLES.spend(player.pk)
        old.rematch = _create(new, [player, *bots])
        change.save("rematch")
        return new


def _renew(change: Change) -> None:
    change.match.invitation = new_invitation()
    change.save("invitation")


def _require_voice_for(match: Match, host: Player) -> None:
    if any(map(match.options.get, BOARDS[match.game].free_text_options)):
        require_voice(host)


def closing_time(match: Match) -> datetime:
    """For a table that opens now and never fills."""
    live = match.clock and not match.clock.turn_based
    return timezone.now() + (OPEN_FOR_LIVE if live else OPEN_FOR)


def _create(match: Match, occupants: Sequence[Occupant]) -> Match:
    """In the caller's transaction."""
    match.due_at = closing_time(match)
    match.save(force_insert=True)
    _seat(Change(match, []), occupants)
    return match


def _settle_if_shut(match: Match) -> None:
    if match.status != Status.OPEN:
        invitations.settle(match)


def _occupants(change: Change) -> list[Occupant]:
    return [seat.player or seat.bot for seat in change.seats]


def _seat(change: Change, occupants: Sequence[Occupant]) -> None:
    """Seats people in the order they came and bots at the far end, and starts a full table."""
    match, seed = change.match, bytes.fromhex(change.match.seed)
    people = [each for each in occupants if isinstance(each, Player)]
    bots = [each for each in occupants if isinstance(each, str)]
    free = match.seat_count - len(occupants)
    order: Sequence[Occupant | None] = [*people, *[None] * free, *bots]
    if not free and not (match.seed_chosen or match.in_competition):
        order = shuffled_seats(match.seed, order)

    if change.seats:
        match.seats.all().delete()
    if match.deal_id:
        deals.require_first_try(match.deal_id, people)
    away = {} if free else holidays_at(match, people)
    change.seats = Seat.objects.bulk_create(
        Seat(match=match, number=number, time_left=match.bank or 0, bot=each)
        if isinstance(each, str)
        else Seat(
            match=match,
            number=number,
            time_left=match.bank or 0,
            player=each,
            away_until=away.get(each.pk),
        )
        for number, each in enumerate(order)
        if each is not None
    )
    if not people:
        abort(change)
    elif free:
        change.save(lobby=True)
    else:
        options = msgspec.convert(match.options, match.rules.options_type)
        match.status, match.started_at, match.due_at = Status.PLAYING, timezone.now(), None
        advance(
            change, match.rules.start(seed, match.seat_count, options), "started_at", lobby=True
        )
        welcome(change, change.seats)


def shuffled_seats(seed: str, occupants: Sequence[T]) -> Sequence[T]:
    return deal.shuffled(bytes.fromhex(seed), "seats", occupants)


def holidays_at(match: Match, people: list[Player]) -> dict[int, datetime]:
    """Until when each one's clock would stand still at this match."""
    if not (match.clock and match.clock.turn_based):
        return {}
    current = Holiday.objects.filter(player__in=people, ends_at__gt=timezone.now())
    return dict(current.values_list("player_id", "ends_at"))


def _require_free_seat(match: Match) -> None:
    match.require_rules()
    if match.status == Status.ABORTED:
        raise RequestError(409, "table_closed", _("This table was closed."))
    if match.status != Status.OPEN:
        raise RequestError(409, "table_full", _("This table is full."))
