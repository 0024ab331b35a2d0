"""The tables of a stage with what stops or lengthens their clocks, and one table's rulings."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from accounts.lib.parsing import one_line
from leaderboards import rulings
from leaderboards.competitions import absences, entries
from leaderboards.competitions.models import Competition
from leaderboards.console import table_status, timing
from leaderboards.rulings import record
from leaderboards.rulings.wording import sentence, worded
from leaderboards.views.console import ruling_forms
from leaderboards.views.console.base import Console
from leaderboards.views.console.ruling_forms import StageTimeForm, TimerForm

SHOWN = 48


def page(console: Console) -> HttpResponse:
    form = (TimerForm if console.competition.in_person else StageTimeForm)(console.data("extend"))
    if form.is_valid():
        with console.showing_errors(form):
            timing.extend(console.competition, console.organiser, **form.details())
            if entries.running_matches(console.competition, console.organiser).exists():
                return console.redirect(message=_("Every clock but your own has the extra time."))
            return console.redirect(message=_("Every clock has the extra time."))
    if console.action in ("pause", "resume"):
        with console.showing_errors():
            act = timing.pause if console.action == "pause" else timing.resume
            act(console.competition, console.organiser)
        return console.redirect()
    return console.page("tables", form=form, **_floor(console))


def live(console: Console) -> HttpResponse:
    """Asked every few seconds. When a stage starts, ends or pauses, the page loads afresh."""
    context = _floor(console)
    if console.request.headers.get("Phase", context["phase"]) != context["phase"]:
        return HttpResponseClientRefresh()
    return console.page("_floor", **context)


def _to_be_paired(competition: Competition, number: int) -> int:
    return entries.ready_now(competition).exclude(pk__in=absences.away(competition, number)).count()


def _floor(console: Console) -> dict[str, Any]:
    competition, query = console.competition, console.request.GET
    stages = list(competition.stages.all())
    running = next((stage for stage in stages if not stage.finished_at), None)
    context: dict[str, Any] = {
        "stages": stages,
        "running": running,
        "ready": None if running else _to_be_paired(competition, len(stages) + 1),
        "phase": f"{competition.status}-{len(stages)}-{not running}-{not competition.paused_at}",
    }
    if not stages:
        return context
    stage = next((each for each in stages if str(each.number) == query.get("stage")), stages[-1])
    name = one_line(query.get("name", ""))
    shown = Paginator(table_status.tables(stage, name), SHOWN).get_page(query.get("page"))
    sight = table_status.real_sight if competition.in_person else table_status.sight
    return context | {
        "stage": stage,
        "name": name,
        "page": shown,
        "tables": [sight(fixture) for fixture in shown],
        "playing": stage.fixtures.filter(table_status.IN_PLAY).count(),
    }


def table_page(console: Console, match_id: str) -> HttpResponse:
    stage, table = table_status.find(console.competition, match_id, console.organiser)
    made = list(record.of_match(match_id, console.organiser)[1])
    forms = [
        kind(console.data(kind.action), table, made)
        for kind in ruling_forms.offered(table, made, console.competition.in_teams)
    ]
    sent = next((form for form in forms if form.is_bound), None)
    if sent and sent.is_valid():
        with console.showing_errors(sent):
            ruling = rulings.issue(match_id, console.organiser, sent.action, **sent.details())
            return console.redirect(message=sentence(ruling))
    return console.page(
        "table",
        stage=stage,
        table=table,
        forms=forms,
        rulings=worded(made),
        too_late=_("The table has moved on, and that can no longer be done.")
        if console.action and not sent and not table.own
        else "",
    )
