"""Which real tables are still out, and entering or correcting a result by keyboard."""

from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from accounts.lib.errors import RequestError
from leaderboards.competitions import versions
from leaderboards.competitions.models import Fixture, Stage
from leaderboards.console import table_status
from leaderboards.in_person import reporting, rulings, tables
from leaderboards.in_person.reporting import Action
from leaderboards.in_person.tables import RealTable, Status
from leaderboards.rulings.wording import sentence
from leaderboards.views import real_tables
from leaderboards.views.console import ruling_forms
from leaderboards.views.console.base import Console
from leaderboards.views.score_form import ReplyForm, ScoreForm

_URGENCY = [Status.DISPUTED, Status.REPORTED, Status.PLAYING, Status.CONFIRMED, Status.VOIDED]


def page(console: Console) -> HttpResponse:
    event, query = console.competition, console.request.GET
    version = versions.of(event).results
    if console.request.headers.get("X-Seen") == version:
        return HttpResponse(status=204)
    stages = list(event.stages.all())
    # On a page from before this round, its first slip would be typed over the last round's result.
    if console.request.headers.get("Phase", str(len(stages))) != str(len(stages)):
        return HttpResponseClientRefresh()
    if event.in_person and not stages:
        return console.page("results")
    stage = tables.find_round(event, _number(query.get("round")) or len(stages))
    context = {"stages": stages, "stage": stage, "version": version}
    if typed := query.get("table"):
        try:
            table = tables.find(stage, _number(typed))
        except RequestError as error:
            context["missing"] = error.detail
        else:
            return _table(console, table)
    return console.page("results", **context, **_floor(stage))


def _floor(stage: Stage) -> dict[str, Any]:
    """The round's tables, and those of any other round that have no result, most urgent first."""
    out = Q(stage__competition=stage.competition, status=Fixture.Status.PLAYING)
    found = map(RealTable, tables.listed(Fixture.objects.filter(Q(stage=stage) | out)))
    groups: dict[Status, list[RealTable]] = {status: [] for status in _URGENCY}
    for table in found:
        groups[table.status].append(table)
    return {"groups": [(status, group) for status, group in groups.items() if group]}


def _table(console: Console, table: RealTable) -> HttpResponse:
    sender = reporting.sender_for(table, console.organiser)
    assert sender
    replies = console.action in (Action.CONFIRM, Action.DISPUTE)
    form = ScoreForm(console.data(Action.RESULT), table)
    reply = ReplyForm(console.request.POST if replies else None, table)
    if saved := (reply if replies else form).send(sender, console.action):
        # To the latest round, so that the next slip is not typed into an old one.
        return console.redirect("console-results", _receipt(table, saved))
    form.prefill()

    made, sight = list(table.fixture.rulings.all()), table_status.sight(table.fixture)
    possible = ruling_forms.offered(sight, made, console.competition.in_teams)
    kinds = [kind for kind in possible if kind.action in rulings.ACTIONS and sender.seat is None]
    forms = [kind(console.data(kind.action), sight, made) for kind in kinds]
    sent = next((each for each in forms if each.is_bound), None)
    if sent and sent.is_valid():
        with console.showing_errors(sent):
            ruling = rulings.issue(table, console.organiser, sent.action, **sent.details())
            return console.redirect(message=sentence(ruling))
    if console.action in rulings.ACTIONS and not sent:
        messages.error(
            console.request, _("The table has moved on, and that can no longer be done.")
        )
    context = {"score_form": form, "reply": reply, "forms": forms, "sender": sender}
    return console.page("result", **context, **real_tables.record(table))


def _receipt(before: RealTable, saved: RealTable) -> str:
    """It says so if a result was replaced, since a mistyped table's number does that too."""
    replaced = before.confirmed and saved.confirmed and before.confirmed != saved.confirmed
    return _("Round %(round)d · %(table)s · %(status)s: %(scores)s") % {
        "round": saved.fixture.stage.number,
        "table": saved.fixture,
        "status": _("Corrected") if replaced else saved.status.label,
        "scores": ", ".join(f"{line.entry} {line.score}" for line in saved.lines),
    }


def _number(typed: str | None) -> int:
    return int(typed) if typed and typed.isdecimal() and len(typed) < 7 else 0
