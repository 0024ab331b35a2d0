"""The daily deal of a co-operative game: one day's teams, beside the all-time standing."""

from datetime import date, timedelta
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.lib.errors import invalid
from games.boards.board import Board
from games.models import Deal
from games.play import deals
from leaderboards.daily.standing import standing
from leaderboards.daily.teams import teams
from leaderboards.ratings.models import Ladder
from leaderboards.ratings.skill import PROVISIONAL_UNTIL
from leaderboards.views.board_search import look

SHOWN_TEAMS = 100


def daily_board(request: HttpRequest, board: Board) -> HttpResponse:
    today = timezone.now().date()
    day = _day(request.GET.get("day") or today.isoformat(), today)
    deal = Deal.objects.filter(game=board.slug, day=day).first()
    ranked = {ladder: teams(deal, ladder) if deal else [] for ladder in Ladder}
    ladder = Ladder.BOTS if ranked[Ladder.BOTS] and not ranked[Ladder.PLAYERS] else Ladder.PLAYERS
    if request.GET.get("board") in Ladder.values:
        ladder = Ladder(request.GET["board"])
    tried = deals.seats_in(deal.pk).filter(player=request.user.pk or 0).first() if deal else None
    context = {
        "board": board,
        "ladder": ladder,
        "ladders": list(Ladder),
        "day": day,
        "day_before": day - timedelta(days=1),
        "day_after": day + timedelta(days=1) if day < today else None,
        "teams": ranked[ladder][:SHOWN_TEAMS],
        "tried": tried,
        **look(request, partial(standing, board.slug, ladder)),
        "provisional_until": PROVISIONAL_UNTIL,
    }
    return render(request, "leaderboards/daily.html", context)


def _day(text: str, today: date) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        day = date.min
    if not date.min < day <= today:
        raise invalid(_("Name a day such as %s, and none that is still to come.") % today)
    return day
