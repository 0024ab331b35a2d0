"""The strongest bot plays a seat of a deal for itself, so that a person can be compared with it."""

import logging
import time
from collections import Counter
from dataclasses import replace
from datetime import timedelta
from typing import Any

import msgspec
from django.db.models import Q
from django.dispatch import receiver
from django.utils import timezone

from games import signals
from games.boards.board import Played
from games.boards.registry import BOARDS
from games.bots import seeded, thinker
from games.bots.protocol import situation
from games.bots.registry import strongest_of
from games.jobs import claims
from games.models import BotRun, Deal, Seat
from games.models.known_game import has_rules, rules_of
from games.play import tables
from games.play.match_spec import daily_table
from games.play.store.transaction import after_commit
from games.rules.replay import replay

logger = logging.getLogger(__name__)

TRIES = 5
SHARE = 1.0
"""After these seconds a task begins no further move, and lets the rest of its queue have a turn."""
CLAIM_TIMEOUT = claims.CLAIM_TIMEOUT + timedelta(seconds=thinker.REVIEW_TIME_LIMIT)


@receiver(signals.deal_unsealed)
def begin_for_deal(deal: Deal, **_: Any) -> None:
    """Not before the close, so that no row holds a good way to play a sealed deal."""
    version = deal.matches.values_list("rules_version", flat=True).first() if deal.day else None
    if version is None or deal.game not in BOARDS:
        return
    # The empty string stands for the person, who is shuffled among the bots as at a real table.
    levels = list(tables.shuffled_seats(deal.seed, ["", *daily_table(deal.game).bots]))
    run = BotRun(deal=deal, game=deal.game, rules_version=version, seed=deal.seed)
    _begin(run, levels, levels.index(""))


def begin_for_seat(seat: Seat) -> None:
    """For a person's own whole match, unless its daily deal has a run. People become `normal`."""
    match = seat.match
    if not seat.player_id or seat.forfeit or seat.stand_in or match.branched_at is not None:
        return
    if BotRun.objects.filter(Q(seat=seat) | Q(deal=match.deal_id or 0)).exists():
        return
    alike = {name: getattr(match, name) for name in ("game", "rules_version", "seed", "options")}
    _begin(BotRun(seat=seat, **alike), [s.bot or "normal" for s in match.seats.all()], seat.number)


def _begin(run: BotRun, levels: list[str], number: int) -> None:
    levels[number] = strongest_of(run.game)
    run.levels, run.number, run.due_at = levels, number, timezone.now()
    run.save()
    after_commit(signals.job_due, job=run)


def step(run_id: int) -> None:
    row = BotRun.objects.filter(pk=run_id)
    if not claims.claim(row, CLAIM_TIMEOUT) or not (run := row.first()):
        return
    still_ours = Q(due_at=run.due_at)
    if run.attempts > TRIES or not has_rules(run.game, run.rules_version):
        claims.release(run, still_ours)
        return
    rules, state = rules_of(run.game, run.rules_version), _position(run)
    stop_by = time.monotonic() + SHARE
    try:
        while rules.awaiting(state) and time.monotonic() < stop_by:
            seat, move = _next_move(run, state)
            state = rules.apply(state, seat, move)
            run.moves.append([seat, msgspec.to_builtins(move)])
    except thinker.BotFailed as error:
        logger.warning("%s: %s", run, error)
        claims.release(run, still_ours, again=True, attempts=run.attempts)
        return
    if rules.awaiting(state):
        claims.release(run, still_ours, again=True, moves=run.moves)
    else:
        own = rules.result(state)[run.number]
        claims.release(run, still_ours, moves=run.moves, score=own.score, breakdown=own.breakdown)


def played(run: BotRun) -> Played:
    """Of one that is over."""
    own = [move for seat, move in run.moves if seat == run.number]
    return Played(_position(run), run.number, run.breakdown or {}, own)


def _position(run: BotRun) -> Any:
    rules, seed = rules_of(run.game, run.rules_version), bytes.fromhex(run.seed)
    return replay(rules, seed, len(run.levels), run.options, run.moves)[0]


def _next_move(run: BotRun, state: Any) -> tuple[int, Any]:
    """The others treat the compared seat as they do a person in a daily deal."""
    rules, seats = rules_of(run.game, run.rules_version), frozenset(range(len(run.levels)))
    turns = Counter(seat for seat, _move in run.moves)
    for seat in sorted(rules.awaiting(state), key=lambda seat: seat != run.number):
        facing = situation(rules, state, seat, seats - {run.number})
        if seat == run.number:
            facing = replace(facing, bots=seats, advising=True)
        level, deal = run.levels[seat], bytes.fromhex(run.seed)
        answer = seeded.choose(run.game, level, facing, deal, turns[seat], urgent=False)
        if answer.move is not None:
            return seat, answer.move
    raise thinker.BotFailed("every bot waits for another")
