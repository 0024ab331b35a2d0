"""A game's daily deal: the reader's try, one day's ranking, and the all-time standing."""

from datetime import date, timedelta
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.lib.errors import invalid
from accounts.models import Player
from accounts.social import friends
from games.boards.registry import BOARDS
from games.models import Deal
from leaderboards.daily import best, tries
from leaderboards.daily.standing import standing
from leaderboards.daily.streaks import streak
from leaderboards.daily.teams import boards_of, rankings
from leaderboards.ratings.models import Ladder
from leaderboards.ratings.skill import PROVISIONAL_UNTIL
from leaderboards.views.board_search import look

SHOWN_TEAMS = 100


@require_safe
def daily_board(request: HttpRequest, game: str) -> HttpResponse:
    board, today = BOARDS[game], timezone.now().date()
    day = _day(request.GET.get("day") or today.isoformat(), today)
    deal = Deal.objects.filter(game=game, day=day).first()
    reader = request.user if isinstance(request.user, Player) else None
    ranked, ladders = rankings(deal), boards_of(game)
    ladder, own, rivals = next((each for each in ladders if ranked[each]), ladders[0]), None, 0
    if tried := tries.own_try(deal, request.user.pk):
        ladder = Ladder(tried.board)
        (own,) = ranked[ladder].teams([tried])
        rivals = 1 + sum(each.match != tried.match for each in ranked[ladder].tries)
    if request.GET.get("board") in ladders:
        ladder = Ladder(request.GET["board"])
    listed = ranked[ladder]
    among_friends = request.GET.get("friends") == "true"
    if reader and among_friends:
        listed = rankings(deal, {reader.pk, *friends.ids_of(reader)})[ladder]
    run = best.bot_run(deal)
    days = streak(reader.pk, game, day) if reader else None
    context = {
        "board": board,
        "ladder": ladder,
        "ladders": ladders if len(ladders) > 1 else [],
        "day": day,
        "day_before": day - timedelta(days=1),
        "day_after": day + timedelta(days=1) if day < today else None,
        "closed": day < today or (deal and not deal.sealed),
        "teams": listed[:SHOWN_TEAMS],
        "among_friends": reader and among_friends,
        "own": own,
        "rivals": rivals,
        "streak": days,
        "bot_run": run,
        "attempts": best.attempts(deal, ranked[ladder], own, run) if deal else [],
        **look(request, partial(standing, game, ladder)),
        "provisional_until": PROVISIONAL_UNTIL,
    }
    if deal and own and own.counted and days:
        link = request.build_absolute_uri(reverse("daily", args=[game]))
        context["share"] = tries.share_text(deal, own, days.current, link)
    return render(request, "leaderboards/daily.html", context)


def _day(text: str, today: date) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        day = date.min
    if not date.min < day <= today:
        raise invalid(_("Name a day such as %s, and none that is still to come.") % today)
    return day
