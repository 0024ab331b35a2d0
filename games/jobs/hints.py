"""Hints in practice matches. The API asks and reads, and a worker does the thinking."""

import logging
from dataclasses import replace
from datetime import timedelta
from typing import Any, Literal

import msgspec
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from games import limits, signals
from games.boards import remarks
from games.bots import thinker
from games.bots.protocol import situation
from games.bots.registry import strongest_of
from games.jobs import bot_turns, claims
from games.models import Hint, Match, Seat, Status
from games.play import deals, queries
from games.play.store.transaction import after_commit, locked
from games.schemas import GameMoveOrNull

logger = logging.getLogger(__name__)

GIVE_UP_AFTER = timedelta(seconds=30)
"""Past this, whoever asked has stopped waiting."""


class Advice(msgspec.Struct, frozen=True):
    """What a seat is told of its latest hint."""

    status: Literal["thinking", "ready", "dropped", "failed"]
    """It is `dropped` once the position has moved on. After `failed`, ask again."""
    seq: int
    """That of the envelope which the hint is for."""
    move: GameMoveOrNull = None
    reason: str | None = None


def ask(match_id: str, player: int) -> Advice:
    """Asking again in the same position is the same hint, and costs nothing."""
    with locked(match_id) as change:
        match, seat = change.match, _own_seat(change.match, change.seats, player)
        if not _is_awaited(match, seat):
            raise RequestError(
                409, "not_awaited", _("You can ask for a hint only when it is your turn.")
            )
        seq = change.snapshot().seq_for(player)
        hint = Hint.objects.filter(seat=seat, seq=seq).first()
        if hint is None or _advice(hint, seq).status == "failed":
            limits.HINTS.spend(player)
            now = timezone.now()
            hint = Hint(seat=seat, seq=seq, asked_at=now, due_at=now)
            hint.save()
            after_commit(signals.job_due, job=hint)
        return _advice(hint, seq)


def read(match_id: str, player: int) -> Advice:
    match, seats = queries.visible(match_id, player)
    if hint := Hint.objects.filter(seat=_own_seat(match, seats, player)).first():
        return _advice(hint, match.snapshot(seats).seq_for(player))
    raise RequestError(404, "not_found", _("You have asked for no hint in this match."))


def think(seat_id: int) -> None:
    """Works out a hint. While bots are late it steps back, and the sweep queues it again."""
    row = Hint.objects.filter(pk=seat_id).select_related("seat")
    if not bot_turns.are_late() and claims.claim(row) and (hint := row.first()):
        found = {} if _given_up(hint) else _ask_bot(hint)
        claims.release(hint, Q(asked_at=hint.asked_at), **found)


def overdue() -> list[Hint]:
    """The hints for the sweep to queue. One that nobody waits for any more fails instead."""
    late = claims.overdue(Hint.objects.all())
    for hint in filter(_given_up, late):
        claims.release(hint, Q(asked_at=hint.asked_at))
    return [hint for hint in late if not _given_up(hint)]


def _given_up(hint: Hint) -> bool:
    return timezone.now() - hint.asked_at >= GIVE_UP_AFTER


def _own_seat(match: Match, seats: list[Seat], player: int) -> Seat:
    queries.require_visible(match, seats, player, "")
    seat = queries.own_seat(seats, player)
    if not match.hints:
        raise RequestError(403, "no_hints", _("Hints are for practice matches only."))
    if deals.has_sealed_seed(match):
        raise RequestError(403, "no_hints", _("Others are still competing on this deal."))
    return seat


def _is_awaited(match: Match, seat: Seat) -> bool:
    playing = match.status == Status.PLAYING and not seat.stand_in
    return playing and seat.number in match.rules.awaiting(match.position)


def _advice(hint: Hint, seq: int) -> Advice:
    if hint.seq != seq:
        return Advice("dropped", hint.seq)
    if hint.move is not None:
        return Advice("ready", seq, hint.move, remarks.in_words(hint.remark, hint.reason) or None)
    return Advice("thinking" if hint.due_at else "failed", seq)


def _ask_bot(hint: Hint) -> dict[str, Any]:
    """The move and its reason, or nothing if the position has moved on or the bot fails."""
    seat, found = hint.seat, queries.load(hint.seat.match_id)
    if found is None:
        return {}
    match, seats = found
    if match.snapshot(seats).seq_for(seat.player_id) != hint.seq:
        return {}
    bots = frozenset(each.number for each in seats if each.played_by or each == seat)
    facing = replace(situation(match.rules, match.position, seat.number, bots), advising=True)
    try:
        answer = thinker.ask(match.game, strongest_of(match.game), facing)
    except thinker.BotFailed as error:
        logger.warning("A hint for seat %d of %s: %s", seat.number, match, error)
        return {}
    advice = {"move": msgspec.to_builtins(answer.move)}
    if answer.remark is not None:
        advice["reason"], advice["remark"] = remarks.to_store(match.game, answer.remark)
    return advice
