"""The first page: the tables of a stage, and what stops or lengthens their clocks."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from accounts.lib.parsing import one_line
from leaderboards.competitions import entries
from leaderboards.console import table_status, timing
from leaderboards.views.console.base import Desk
from leaderboards.views.console.ruling_forms import StageTimeForm

SHOWN = 48


def page(desk: Desk) -> HttpResponse:
    form = StageTimeForm(desk.data("extend"))
    if form.is_valid():
        with desk.telling(form):
            timing.extend(desk.competition, desk.organiser, **form.details())
            if entries.running_matches(desk.competition, desk.organiser).exists():
                return desk.go(said=_("Every clock but your own has the extra time."))
            return desk.go(said=_("Every clock has the extra time."))
    if desk.action in ("pause", "resume"):
        with desk.telling():
            act = timing.pause if desk.action == "pause" else timing.resume
            act(desk.competition, desk.organiser)
        return desk.go()
    return desk.page("tables", form=form, **_floor(desk))


def live(desk: Desk) -> HttpResponse:
    """Asked every few seconds. When a stage starts, ends or pauses, the page loads afresh."""
    context = _floor(desk)
    if desk.request.headers.get("Phase", context["phase"]) != context["phase"]:
        return HttpResponseClientRefresh()
    return desk.page("_floor", **context)


def _floor(desk: Desk) -> dict[str, Any]:
    competition, query = desk.competition, desk.request.GET
    stages = list(competition.stages.all())
    running = next((stage for stage in stages if not stage.finished_at), None)
    context: dict[str, Any] = {
        "stages": stages,
        "running": running,
        "ready": None if running else len(entries.ready(competition)),
        "phase": f"{competition.status}-{len(stages)}-{not running}-{not competition.paused_at}",
    }
    if not stages:
        return context
    stage = next((each for each in stages if str(each.number) == query.get("stage")), stages[-1])
    name = one_line(query.get("name", ""))
    shown = Paginator(table_status.tables(stage, name), SHOWN).get_page(query.get("page"))
    return context | {
        "stage": stage,
        "name": name,
        "page": shown,
        "tables": [table_status.sight(fixture) for fixture in shown],
        "playing": stage.fixtures.filter(table_status.IN_PLAY).count(),
    }
