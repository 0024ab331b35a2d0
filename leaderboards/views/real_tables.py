"""A real table's page: its result and record for anyone, and its forms for those who sit there."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import path
from django.utils.crypto import salted_hmac
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import Player
from games.boards.registry import BOARDS
from leaderboards.competitions import access
from leaderboards.competitions.models import Kind
from leaderboards.in_person import reporting, slips, tables
from leaderboards.in_person.reporting import Action, Sender
from leaderboards.in_person.tables import RealTable
from leaderboards.rulings.wording import worded
from leaderboards.views.score_form import ReplyForm, ScoreForm


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, slug: str, number: int, table: int) -> HttpResponse:
    event = access.find(Kind.EVENT, slug)
    found = tables.find(tables.find_round(event, number), table)
    if request.headers.get("X-Seen") == str(found.fixture.revision):
        return HttpResponse(status=204)
    sender = _sender(request, found)
    context = {"competition": event, "board": BOARDS[event.game], "sender": sender}
    context |= record(found)
    if not sender:
        if request.method == "POST":
            raise reporting.not_at_table()
        return render(request, "leaderboards/real_tables/table.html", context)

    action = request.POST.get("action")
    names = {seat: entry.name for seat, entry in enumerate(found.entries)}
    others = {n: names[n] for n in names.keys() - {c.seat for c in found.claims.values()}}
    asks = sender.seat is None and not sender.organiser
    replies = action in (Action.CONFIRM, Action.DISPUTE)
    form = ScoreForm(request.POST if action == "result" else None, found, names if asks else None)
    reply = ReplyForm(request.POST if replies else None, found, (others or names) if asks else None)
    if action and (reply if replies else form).send(sender, action):
        return HttpResponseRedirect(request.get_full_path(), status=303)
    context |= {
        "form": form,
        "reply": reply,
        "may_change": reporting.may_change(found, sender),
        "has_claim": any(sender.made(claim) for claim in found.claims.values()),
        "has_objected": sender.key in found.objectors,
        "own_claim": found.claims.get(sender.key),
    }
    status = 400 if request.method == "POST" else 200
    return render(request, "leaderboards/real_tables/table.html", context, status=status)


page.repeatable = True  # type: ignore[attr-defined]  # Its forms have a `request_id`.


def record(table: RealTable) -> dict[str, Any]:
    """The context of `_result.html` and `_record.html`."""

    def row(report: Any) -> dict[str, Any]:
        return {"report": report, "by": table.name_behind(report), "lines": table.lines_of(report)}

    stage = table.fixture.stage
    return {
        "table": table,
        "stage": stage,
        "versions": [row(report) for report in table.versions],
        "history": [row(report) for report in table.reports],
        "rulings": worded(list(table.fixture.rulings.select_related("by", "undoing"))),
        "overtaken": stage.competition.stages.filter(number__gt=stage.number).exists(),
    }


def _sender(request: HttpRequest, table: RealTable) -> Sender | None:
    """With the slip, a browser keeps the first name that it gave, so it cannot confirm itself."""
    if isinstance(request.user, Player) and (sender := reporting.sender_for(table, request.user)):
        return sender
    if not slips.opens(request.GET.get("key", ""), table.fixture):
        return None
    get_token(request)
    cookie = f"{table.fixture.pk}:{request.META['CSRF_COOKIE']}"
    browser = salted_hmac(__name__, cookie, algorithm="sha256").hexdigest()[:32]
    return Sender(
        next((r.seat for r in table.reports if r.browser == browser), None), None, browser
    )


urls = [path("events/<slug:slug>/rounds/<int:number>/tables/<int:table>/", page, name="real-table")]
