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
from accounts.models import Player
from games import limits, signals
from games.bots import thinker
from games.bots.protocol import situation
from games.bots.registry import judge_of
from games.bots.review import choices
from games.history import replays
from games.jobs import bot_runs, claims
from games.models import Analysis, Seat
from games.play import queries
from games.play.store.transaction import after_commit, writing
from games.schemas import GameId, GameMove

logger = logging.getLogger(__name__)

COSTLIEST = 3
TRIES = 3
CLAIM_TIMEOUT = claims.CLAIM_TIMEOUT + timedelta(seconds=thinker.REVIEW_TIME_LIMIT)

Progress = Literal["working", "done", "failed"]


class Alternative(Struct, frozen=True):
    move: GameMove
    behind: float
    """By about how many points it falls short of the best."""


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
    expected: float | None = None
    """The seat's expected final score in this position. Null if version 0.1.0 made the analysis."""
    better: tuple[Alternative, ...] = ()
    """If it is flagged: the moves that seemed better at a first look, best first."""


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


def is_offered(game: str) -> bool:
    return judge_of(game) is not None


def require_seat(match_id: str, reader: int | None, number: int | None, invitation: str) -> Seat:
    """That seat, or the reader's own, of a match whose replay they may see."""
    match, seats = replays.to_study(match_id, reader, invitation)
    if not is_offered(match.game):
        raise RequestError(409, "no_analysis", _("This game has no bot that can judge a move."))
    if number is not None:
        return seats[replays.require_seat(match, number)]
    if seat := queries.seat_of(seats, reader):
        return seat
    raise RequestError(403, "not_seated", _("You have no seat in this match, so name a `seat`."))


def ask(seat: Seat, asker: Player) -> None:
    """Begins one, or carries on with one that failed. Anyone asking again changes nothing."""
    if Analysis.objects.filter(seat=seat).exclude(status=Analysis.Status.FAILED).exists():
        return
    _require_room(asker)
    limits.ANALYSES.spend(asker.pk)
    made = choices(seat.match.rules, replays.steps(seat.match), seat.number)
    positions = [n for n in made if n >= (seat.match.branched_at or 0)]
    working = {"status": Analysis.Status.WORKING, "due_at": timezone.now(), "attempts": 0}
    with writing():
        analysis, _new = Analysis.objects.get_or_create(
            seat=seat, defaults={"positions": positions, **working}
        )
        Analysis.objects.filter(pk=analysis.pk, status=Analysis.Status.FAILED).update(**working)
        after_commit(signals.job_due, job=analysis)


def _require_room(asker: Player) -> None:
    most = limits.ANALYSES_AT_ONCE // 2 if asker.is_guest else limits.ANALYSES_AT_ONCE
    if Analysis.objects.filter(due_at__isnull=False).count() >= most:
        words = _("The site is busy with %(most)d analyses. Ask again in a few minutes.")
        raise RequestError(
            429, "throttled", words % {"most": most}, limit="analyses_at_once", retry_after=120
        )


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
    results = {"status": status, "done": done, "decisions": decisions}
    with writing():
        if claims.release(analysis, unchanged, again=more, **results) and not more:
            bot_runs.begin_for_seat(analysis.seat)


def _judge(seat: Seat, n: int) -> Decision | None:
    match = seat.match
    made = next(islice(replays.steps(match), n, None))
    bots = match.seats.exclude(bot="").values_list("number", flat=True)
    facing = situation(match.rules, made.before, seat.number, frozenset({seat.number, *bots}))
    if not (verdict := thinker.ask_review(match.game, facing, made.move)):
        return None
    cost, error = round(verdict.cost, 2), round(verdict.error, 2)
    flagged, expected = verdict.flagged, round(verdict.expected, 1)
    better = tuple(Alternative(move, round(gap, 2)) for move, gap in verdict.better if flagged)
    return Decision(n, made.move, verdict.best, cost, error, flagged, expected, better)
