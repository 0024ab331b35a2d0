"""Moving for the bots of one match. They think outside any transaction."""

import logging
import secrets
import time
from dataclasses import replace
from datetime import timedelta
from typing import Any

import msgspec
from django.db.models import Q
from django.utils import timezone

from accounts.lib.errors import RequestError
from games.boards import remarks
from games.bots import seeded, thinker
from games.bots.protocol import Answer, Situation, situation
from games.chat import match_chat
from games.jobs import claims
from games.models import Match, Status
from games.models.snapshot import Snapshot
from games.play import deals, queries, writer

logger = logging.getLogger(__name__)

TRIES = 2
"""After this many failures, or claims lost with their worker, a bot plays any legal move."""

SHARE = 2.0
"""After these seconds no further bot begins, so that with its tries a task fits in its claim."""

LATE_AFTER = timedelta(seconds=1)
"""Bots that have waited longer for a worker are late: they think less, and hints wait for them."""

LEAST_EFFORT = 0.05

_PLAYING = Q(status=Status.PLAYING)


def take_turns(match_id: str) -> None:
    """Gives each awaited bot one move, and then lets other matches have the worker."""
    stop_by = time.monotonic() + SHARE
    claimed = claims.claim(Match.objects.filter(_PLAYING, pk=match_id))
    if not claimed or not (found := queries.load(match_id)):
        return
    match, seats = found
    now, effort = match.snapshot(seats), _effort(match)
    levels = {seat.number: seat.played_by for seat in seats if seat.played_by}
    waiting_at: int | None = now.changes
    unasked = set(levels)
    for _ in levels:
        if waiting_at is None and time.monotonic() > stop_by:
            break
        if (number := _next_bot(now, unasked)) is None:
            break
        unasked.remove(number)
        facing = situation(match.rules, now.position, number, frozenset(levels))
        if not now.daily:
            answer = _choose(match, levels[number], replace(facing, effort=effort))
        else:
            deal, turn = bytes.fromhex(match.seed), now.seats[number].turn
            try:
                answer = seeded.choose(match.game, levels[number], facing, deal, turn)
            except thinker.BotInterrupted as error:
                _try_later(match, error)
                return
        if answer.move is None:
            continue
        waiting_at = None
        if now.daily:
            unasked = set(levels)  # Or the order would depend on where one task ends.
        try:
            entry = msgspec.to_builtins(answer.move)
            now = writer.move_for_bot(match_id, number, now.seats[number].turn, entry)
        except RequestError:
            break  # Someone moved meanwhile and made it impossible: look again.
        if answer.remark is not None:
            match_chat.say_for_bot(match_id, number, *remarks.to_store(match.game, answer.remark))
    # The bots rest if all chose to wait, and nothing has changed since.
    if waiting_at is None or not claims.release(match, _PLAYING & Q(changes=waiting_at)):
        claims.release(match, _PLAYING, again=True)


def _next_bot(now: Snapshot, unasked: set[int]) -> int | None:
    awaited = now.rules.awaiting(now.position) if now.status == Status.PLAYING else ()
    if now.daily and not deals.is_bots_turn(now.seats, awaited):
        return None
    return min(unasked.intersection(awaited), default=None)


def _try_later(match: Match, error: thinker.BotInterrupted) -> None:
    """At once to begin with, and then each time that the claim runs out, until the deal closes."""
    logger.warning("A bot of %s will be asked again: %s", match, error)
    if match.attempts < TRIES:
        claims.release(match, _PLAYING, again=True, attempts=match.attempts)


def are_late() -> bool:
    now = timezone.now()
    unclaimed = Match.objects.filter(_PLAYING, due_at__lte=now)
    return unclaimed.alias(since=claims.FIRST_DUE).filter(since__lt=now - LATE_AFTER).exists()


def _effort(claimed: Match) -> float:
    """Twice the wait halves the thinking, so the queue settles where the workers keep up."""
    now = timezone.now()
    waited = now - (claimed.due_since or now)
    return max(LEAST_EFFORT, LATE_AFTER / max(LATE_AFTER, waited))


def _choose(match: Match, level: str, facing: Situation[Any, Any]) -> Answer:
    for _ in range(match.attempts - 1, TRIES):
        try:
            return thinker.ask(match.game, level, facing)
        except thinker.BotFailed as error:
            logger.warning("The %s bot in seat %d of %s: %s", level, facing.seat, match, error)
    # Not the first, which all could work out: a move may be a secret.
    return Answer(secrets.choice(facing.legal))
