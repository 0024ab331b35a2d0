"""The queue of reports, a player's standing, and the record of what staff have done."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.authentication import caller
from accounts.lib.errors import RequestError
from accounts.models import Player, StaffAct
from accounts.moderation import bans
from accounts.views.decorators import for_staff
from games.models import Report
from games.moderation import evidence, reports
from games.moderation.forms import DecisionForm
from games.play.store.transaction import writing

SHOWN = 30


@for_staff
@require_safe
def queue(request: HttpRequest, closed: bool = False) -> HttpResponse:
    found = evidence.queue_of(caller(request)).filter(outcome__isnull=not closed)
    return _listing(request, "queue", found.order_by("-outcome" if closed else "id"), closed=closed)


@for_staff
@require_safe
def record(request: HttpRequest) -> HttpResponse:
    return _listing(request, "record", _acts(caller(request)))


@for_staff
@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, number: int) -> HttpResponse:
    found = get_object_or_404(evidence.queue_of(caller(request)), pk=number)
    evidence.require_readable(found, caller(request))
    return _case(request, found.player, found)


@for_staff
@require_http_methods(["GET", "HEAD", "POST"])
def player(request: HttpRequest, number: int) -> HttpResponse:
    return _case(request, get_object_or_404(Player, pk=number), None)


def _case(request: HttpRequest, player: Player, report: Report | None) -> HttpResponse:
    staff = caller(request)
    form = DecisionForm(
        request.POST if request.method == "POST" else None, staff, player, bool(report)
    )
    status = 400 if form.errors else 200
    if form.is_valid():
        decide: Callable[..., StaffAct] = (
            partial(reports.close, report, staff) if report else partial(bans.apply, staff, player)
        )
        try:
            with writing():
                _require_up_to_date(bans.lock(player.pk), request.POST.get("seen"))
                done = decide(**form.cleaned_data)
        except RequestError as error:
            form.add_error(None, error.detail)
            status = error.status
        else:
            messages.success(request, _done_in_words(done, form.cleaned_data["length"]))
            return redirect("staff-queue" if report else request.path)
    about = evidence.queue_of(staff).filter(player=player).exclude(pk=report.pk if report else 0)
    context = {
        "player": player,
        "report": report,
        "quotes": evidence.quotes_for(report, staff) if report else (),
        "form": form,
        "seen": player.record.count(),
        "sanctions": player.record.filter(in_force=True),
        "acts": _acts(staff).filter(player=player)[:SHOWN],
        "others": about.order_by("-id")[:SHOWN],
    }
    return render(request, "games/moderation/case.html", context, status=status)


def _done_in_words(act: StaffAct, length: timedelta | None) -> str:
    if act.is_sanction and length and (not act.until or act.until > act.at + length):
        return _("Done, and on the record. The longer term that was in force stands.")
    return _("Done, and on the record.")


def _require_up_to_date(player: Player, seen: str | None) -> None:
    """A form sent twice acts once, and two of the staff do not overrule each other unawares."""
    if seen != str(player.record.count()):
        words = _("This player’s record has just changed. Read it, and send this again if need be.")
        raise RequestError(409, "record_changed", words)


def _acts(reader: Player) -> QuerySet[StaffAct]:
    """Without those about the reader, since a dismissal may tell who reported them."""
    acts = StaffAct.objects.exclude(player=reader)
    return acts.select_related("player", "by", "report").order_by("-id")


def _listing(request: HttpRequest, name: str, rows: QuerySet[Any], **context: Any) -> HttpResponse:
    context["page"] = Paginator(rows, SHOWN).get_page(request.GET.get("page"))
    return render(request, f"games/moderation/{name}.html", context)
