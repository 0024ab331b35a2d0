from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.boards.registry import BOARDS
from leaderboards.ratings.bots import bot_levels
from leaderboards.ratings.fold import catching_up
from leaderboards.ratings.models import Ladder
from leaderboards.ratings.ranking import ranking
from leaderboards.ratings.skill import PROVISIONAL_UNTIL
from leaderboards.views.board_search import look
from leaderboards.views.daily import daily_board


@require_safe
def leaderboard(request: HttpRequest, game: str) -> HttpResponse:
    board = BOARDS[game]
    if board.game.cooperative:
        return daily_board(request, game)
    ladder = _ladder(game, request.GET.get("board", ""))
    context = {
        "board": board,
        "catching_up": game in catching_up(),
        "ladder": ladder,
        "ladders": list(Ladder),
        "provisional_until": PROVISIONAL_UNTIL,
        **look(request, partial(ranking, game, ladder)),
        "levels": bot_levels(game) if ladder == Ladder.BOTS else {},
    }
    return render(request, "leaderboards/leaderboard.html", context)


def _ladder(game: str, asked: str) -> Ladder:
    """The ladder asked for, or the first with anyone on it: a first match is mostly with bots."""
    if asked in Ladder.values:
        return Ladder(asked)
    ladders = (Ladder.PLAYERS, Ladder.BOTS)
    return next((each for each in ladders if ranking(game, each, True).exists()), Ladder.PLAYERS)
