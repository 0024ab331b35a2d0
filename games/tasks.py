"""What Celery runs. Any task may run twice, or die halfway, and do no harm."""

from typing import Any

from django.dispatch import receiver

from accounts.lib import background
from accounts.lib.background import do_each
from accounts.moderation import bans, departures
from games import signals
from games.clocks import holidays, reminders, timeouts
from games.jobs import analysis, bot_runs, bot_turns, claims, hints
from games.matchmaking import quick_play
from games.models import Analysis, BotRun, Hint, Job, Match, Seat, Status
from games.moderation import seats
from games.play import deals, writer
from games.play.store.transaction import giving_way


@background.task(queue="bots")
def move_bots(match_id: str) -> None:
    bot_turns.take_turns(match_id)


@background.task(queue="bots")
def think_hint(seat_id: int) -> None:
    hints.think(seat_id)


@background.task(queue="matches")
def score(match_id: str) -> None:
    with giving_way():  # A round's matches all end at about the same time.
        writer.finish(match_id)


@background.task(queue="matches")
def close_table(match_id: str) -> None:
    writer.close_if_abandoned(match_id)


@background.task(queue="analysis")
def analyse(analysis_id: int) -> None:
    analysis.step(analysis_id)


@background.task(queue="analysis")
def run_bot(run_id: int) -> None:
    bot_runs.step(run_id)


@background.task(queue="matches")
def sweep() -> None:
    for job in (
        *claims.overdue(Match.objects.only("status")),
        *hints.overdue(),
        *claims.overdue(Analysis.objects.only("id"), most=100),
        *claims.overdue(BotRun.objects.only("id"), most=100),
    ):
        queue(job)
    do_each(writer.time_out, timeouts.expired())
    holidays.end_those_due()
    do_each(writer.unseal, deals.closed())


@background.task(queue="matches")
def push_turns() -> None:
    reminders.push_turns()


@background.task(queue="matches")
def remind() -> None:
    reminders.sweep()
    quick_play.sweep()


@background.task(queue="matches")
def settle_sanctions() -> None:
    bans.end_those_due()
    departures.sweep()
    seats.settle(Seat.objects.all())


@receiver(signals.job_due)
def queue(job: Job, **_: Any) -> None:
    if isinstance(job, Match):
        tasks = {Status.OPEN: close_table, Status.PLAYING: move_bots, Status.SCORING: score}
        background.queue(tasks[Status(job.status)], job.pk)
    else:
        kinds: dict[type[Job], Any] = {Hint: think_hint, Analysis: analyse, BotRun: run_bot}
        background.queue(kinds[type(job)], job.pk)
