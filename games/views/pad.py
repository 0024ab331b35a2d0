"""A score pad, for people who play at a real table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.lib.errors import RequestError
from games.boards.registry import board_of


@require_safe
def page(request: HttpRequest, game: str) -> HttpResponse:
    board = board_of(game)
    if board.score_pad is None:
        raise RequestError(404, "not_found", _("This game has no score pad."))
    return render(
        request, f"games/{board.slug}/pad.html", {"board": board, "pad": board.score_pad()}
    )
