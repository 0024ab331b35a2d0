"""A game's page of statistics."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.authentication import asker
from accounts.lib.errors import invalid
from games.boards.registry import BOARDS
from leaderboards.ratings.models import Ladder
from leaderboards.statistics import charts, counting, report


@require_safe
def statistics(request: HttpRequest, game: str) -> HttpResponse:
    board, ladder = BOARDS[game], request.GET.get("board")
    if ladder is not None and ladder not in Ladder.values:
        raise invalid(_("board: Choose from %s.") % ", ".join(Ladder.values))
    size = report.read_size(board, request.GET.get("seat_count"))
    report.READS.spend(asker(request))
    stored, behind = counting.current(board)
    # Unasked, the first board with any match: a new site's are mostly with bots.
    ladder = ladder or next((x for x in Ladder.values if report.tables(stored, x)), Ladder.PLAYERS)
    found = report.of(board, stored, behind, ladder, size)
    context = {
        "board": board,
        "ladder": ladder,
        "ladders": list(Ladder),
        "size": size,
        "sizes": list(report.tables(stored, ladder)),
        "report": found,
        "wins": charts.wins(found),
        "scores": charts.scores(found),
        "figures": [charts.figure(each) for each in found.figures],
    }
    return render(request, "leaderboards/statistics/page.html", context)
