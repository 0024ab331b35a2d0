from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.boards.registry import board_of
from leaderboards.ratings.models import Ladder
from leaderboards.ratings.ranking import bot_levels, ranking
from leaderboards.ratings.skill import PROVISIONAL_UNTIL
from leaderboards.web.daily import daily_board


@require_safe
def leaderboard(request: HttpRequest, game: str) -> HttpResponse:
    board = board_of(game)
    if board.game.cooperative:
        return daily_board(request, board)
    ladder = _ladder(game, request.GET.get("board", ""))
    # A young site has only newcomers, and they are better to see than an empty page.
    asked = request.GET.get("provisional")
    provisional = asked == "true" if asked else not ranking(game, ladder, False).exists()
    context = {
        "board": board,
        "ladder": ladder,
        "ladders": list(Ladder),
        "provisional": provisional,
        "provisional_until": PROVISIONAL_UNTIL,
        "page": Paginator(ranking(game, ladder, provisional), 50).get_page(request.GET.get("page")),
        "levels": bot_levels(game) if ladder == Ladder.BOTS else {},
    }
    return render(request, "leaderboards/leaderboard.html", context)


def _ladder(game: str, asked: str) -> Ladder:
    """Unless one is asked for, the first with anyone on it: a first match is mostly with bots."""
    if asked in Ladder.values:
        return Ladder(asked)
    ladders = (Ladder.PLAYERS, Ladder.BOTS)
    return next((each for each in ladders if ranking(game, each, True).exists()), Ladder.PLAYERS)
