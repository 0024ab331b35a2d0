"""The analysis of one seat of a finished match: asking for it, making it, and its report."""

import logging
from datetime import timedelta
from itertools import islice
from typing import Literal, cast

import msgspec
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Struct

from accounts.lib.errors import RequestError
from games import limits, signals
from games.bots import thinker
from games.bots.protocol import situation
from games.bots.registry import judge_of
from games.bots.review import choices
from games.history import replays
from games.jobs import claims
from games.models import Analysis, Match, Seat
from games.play import queries
from games.play.store.transaction import after_commit, writing
from games.schemas import GameId, GameMove

logger = logging.getLogger(__name__)

COSTLIEST = 3
TRIES = 3
CLAIM_TIMEOUT = claims.CLAIM_TIMEOUT + timedelta(seconds=thinker.REVIEW_TIME_LIMIT)

Progress = Literal["working", "done", "failed"]


class Decision(Struct, frozen=True):
    n: int
    """The position in which it was made."""
    move: GameMove
    best: GameMove
    """The strong bot's choice, on what the seat could know."""
    cost: float
    """An estimate, in points."""
    error: float
    """The standard error of `cost`."""
    flagged: bool
    """Whether the cost stands clear of its noise."""


class AnalysisReport(Struct, frozen=True):
    """The strong bot's verdicts on one seat's decisions."""

    id: str
    game: GameId
    seat: int
    status: Progress
    done: int
    """How many of the `total` have been looked at."""
    total: int
    decisions: list[Decision]
    costliest: list[int]
    """The `n` of up to three flagged decisions, the worst first."""


def own_seat(match: Match, seats: list[Seat], player: int | None) -> Seat | None:
    """The seat that this player may have analysed, if there is one."""
    return None if judge_of(match.game) is None else queries.seat_of(seats, player)


def require_seat(match_id: str, player: int) -> Seat:
    match, seats = replays.finished(match_id, player)
    if judge_of(match.game) is None:
        raise RequestError(409, "no_analysis", _("This game has no bot that can judge a move."))
    return queries.own_seat(seats, player)


def ask(seat: Seat) -> None:
    """Begins one, or carries on with one that failed. Asking again changes nothing."""
    if Analysis.objects.filter(seat=seat).exclude(status=Analysis.Status.FAILED).exists():
        return
    limits.ANALYSES.spend(seat.player_id)
    positions = choices(seat.match.rules, replays.steps(seat.match), seat.number)
    working = {"status": Analysis.Status.WORKING, "due_at": timezone.now(), "attempts": 0}
    with writing():
        analysis, _new = Analysis.objects.get_or_create(
            seat=seat, defaults={"positions": positions, **working}
        )
        Analysis.objects.filter(pk=analysis.pk, status=Analysis.Status.FAILED).update(**working)
        after_commit(signals.job_due, job=analysis)


def report(seat: Seat) -> AnalysisReport | None:
    if not (analysis := Analysis.objects.filter(seat=seat).first()):
        return None
    decisions = msgspec.convert(analysis.decisions, list[Decision])
    worst = sorted((each for each in decisions if each.flagged), key=lambda each: -each.cost)
    return AnalysisReport(
        id=seat.match_id,
        game=seat.match.game,
        seat=seat.number,
        status=cast(Progress, analysis.status),
        done=analysis.done,
        total=len(analysis.positions),
        decisions=decisions,
        costliest=[each.n for each in worst[:COSTLIEST]],
    )


def step(analysis_id: int) -> None:
    """Judges one decision, so that analyses take turns and a restart loses at most one step."""
    row = Analysis.objects.filter(pk=analysis_id).select_related("seat__match")
    if not claims.claim(row, CLAIM_TIMEOUT) or not (analysis := row.first()):
        return
    unchanged = Q(done=analysis.done)  # After a lost claim, another worker may do the same step.
    if analysis.attempts > TRIES:
        claims.release(analysis, unchanged, status=Analysis.Status.FAILED)
        return
    upcoming = analysis.positions[analysis.done : analysis.done + 1]
    try:
        found = [decision for n in upcoming if (decision := _judge(analysis.seat, n))]
    except thinker.BotFailed as error:
        logger.warning("%s, of %s: %s", analysis, analysis.seat.match, error)
        claims.release(analysis, unchanged, again=True, attempts=analysis.attempts)
        return
    done = analysis.done + len(upcoming)
    more = done < len(analysis.positions)
    status = Analysis.Status.WORKING if more else Analysis.Status.DONE
    decisions = analysis.decisions + msgspec.to_builtins(found)
    claims.release(analysis, unchanged, again=more, status=status, done=done, decisions=decisions)


def _judge(seat: Seat, n: int) -> Decision | None:
    match = seat.match
    made = next(islice(replays.steps(match), n, None))
    bots = match.seats.exclude(bot="").values_list("number", flat=True)
    facing = situation(match.rules, made.before, seat.number, frozenset({seat.number, *bots}))
    if not (verdict := thinker.ask_review(match.game, facing, made.move)):
        return None
    cost, error = round(verdict.cost, 2), round(verdict.error, 2)
    return Decision(n, made.move, verdict.best, cost, error, verdict.flagged)
