"""Reporting a player or a line of chat, and seeing what came of it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.authentication import caller, guests
from accounts.lib.errors import RequestError
from accounts.models import Player, StaffAct
from accounts.moderation import restrictions
from games.models import ChatLine
from games.moderation import evidence, reports
from games.moderation.forms import ReportForm


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def of_player(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(Player.named(name))
    return form_page(request, player, evidence.said_to(caller(request), player))


@login_required
@require_safe
def mine(request: HttpRequest) -> HttpResponse:
    player = caller(request)
    made = player.reports_made.select_related("player", "outcome").order_by("-id")
    context = {
        "page": Paginator(made, 30).get_page(request.GET.get("page")),
        "acts": player.record.exclude(action__in=StaffAct.REPORT_ONLY).order_by("-id")[:30],
    }
    return render(request, "games/moderation/mine.html", context)


def form_page(
    request: HttpRequest,
    player: Player,
    lines: list[ChatLine],
    line: ChatLine | None = None,
    subject: reports.Subject | None = None,
) -> HttpResponse:
    guests.require_member(caller(request))
    form = ReportForm(request.POST if request.method == "POST" else None)
    status = 400 if form.errors else 200
    if form.is_valid():
        try:
            reports.file(
                caller(request),
                player,
                lines=lines,
                line=line,
                subject=subject,
                **form.cleaned_data,
            )
        except RequestError as error:
            form.add_error(None, error.detail)
            status = error.status
        else:
            messages.success(request, _("Thank you. Staff will answer in your inbox."))
            return redirect("my-reports")
    context: dict[str, object] = {"form": form, "player": player, "lines": lines, "accused": line}
    context |= {"subject": subject, "title": subject.title if subject else player}
    context["only_staff"] = restrictions.is_only_staff(player)
    return render(request, "games/moderation/report.html", context, status=status)
