"""The matches that wait for a player, one after another, and holidays from them."""

import math

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.authentication import caller
from accounts.lib.errors import RequestError
from accounts.models import Player
from games.clocks import holidays, pace
from games.forms import HolidayForm
from games.models import Match, Uptime
from games.play import queries
from games.views.lobby import row, with_unread

SHOWN = 200


@login_required
@require_http_methods(["GET", "POST"])
def my_turn(request: HttpRequest) -> HttpResponse:
    player, form = caller(request), HolidayForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            holidays.begin(player, form.cleaned_data["days"])
            return redirect("my-turn")
        except RequestError as error:
            form.add_error(None, error.detail)
    waiting, others = _by_urgency(player)
    due = [
        row(match) | {"time_left": None if left == math.inf else pace.roughly(left)}
        for match, left in waiting
    ]
    rows = with_unread([*due, *map(row, others)], player)
    context = {
        "waiting": rows[: len(due)],
        "others": rows[len(due) :],
        "form": form,
        "holiday": holidays.current(player),
        "days_left": holidays.days_left(player),
        "days_a_year": holidays.DAYS_A_YEAR,
    }
    return render(request, "games/my_turn.html", context, status=400 if form.errors else 200)


@login_required
@require_safe
def next_match(request: HttpRequest) -> HttpResponse:
    waiting, _others = _by_urgency(caller(request))
    ahead = [match for match, _left in waiting if match.id != request.GET.get("after")]
    return redirect(ahead[0]) if ahead else redirect("my-turn")


@login_required
@require_POST
def end_holiday(request: HttpRequest) -> HttpResponse:
    holidays.end(caller(request))
    return redirect("my-turn")


def _by_urgency(player: Player) -> tuple[list[tuple[Match, float]], list[Match]]:
    """The matches that await this player, each with its seconds left, and then the rest."""
    now, waiting, others = Uptime.site_time(), [], []
    for match in queries.unfinished_of(player)[:SHOWN]:
        if queries.is_turn_of(match, player):
            own = next(seat for seat in match.seats.all() if seat.player_id == player.pk)
            waiting.append((match, own.remaining(now) if match.clock else math.inf))
        else:
            others.append(match)
    return sorted(waiting, key=lambda each: (each[1], each[0].created_at)), others
