"""The matches that wait for a player, one after another, and holidays from them."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.authentication import caller
from accounts.lib.errors import RequestError
from games.clocks import deadlines, holidays
from games.forms import HolidayForm
from games.views.lobby import by_turn, own_rows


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
    context = {
        **by_turn(own_rows(player)),
        "form": form,
        "holiday": holidays.current(player),
        "days_left": holidays.days_left(player),
        "days_a_year": holidays.DAYS_A_YEAR,
    }
    return render(request, "games/my_turn.html", context, status=400 if form.errors else 200)


@login_required
@require_safe
def next_match(request: HttpRequest) -> HttpResponse:
    here = request.GET.get("after")
    for own in deadlines.by_urgency(caller(request)):
        if own.my_turn and own.match.id != here:
            return redirect(own.match)
    return redirect("my-turn")


@login_required
@require_POST
def end_holiday(request: HttpRequest) -> HttpResponse:
    holidays.end(caller(request))
    return redirect("my-turn")
