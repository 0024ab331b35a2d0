"""Which rows of a leaderboard to show: a page, the matches of a name, or a player's neighbours."""

from collections.abc import Callable
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet, Window
from django.db.models.functions import RowNumber
from django.http import HttpRequest

from accounts.lib.name_keys import spelling
from accounts.lib.parsing import one_line

ROWS = 50
EITHER_SIDE = 5

Listing = Callable[[bool], QuerySet[Any]]
"""A board, best first, with or without its newcomers."""


def look(request: HttpRequest, listing: Listing) -> dict[str, Any]:
    """`rows` holds pairs of a rank and a row."""
    name, asked = one_line(request.GET.get("name", ""))[:40], request.GET.get("provisional")
    # A young site has only newcomers, and they are better to see than an empty page.
    provisional = asked == "true" if asked else not listing(False).exists()
    if not name:
        page = Paginator(listing(provisional), ROWS).get_page(request.GET.get("page"))
        rows = list(enumerate(page, page.start_index()))
        return {"provisional": provisional, "page": page, "rows": rows}
    wanted = spelling(name)
    if not (provisional or asked):
        provisional = not listing(False).filter(player__spelling=wanted).exists()
    return {"provisional": provisional, "name": name, **_search(listing(provisional), wanted)}


def _search(board: QuerySet[Any], wanted: str) -> dict[str, Any]:
    exact = list(board.filter(player__spelling=wanted).order_by())
    hits = exact or list(board.filter(player__spelling__contains=wanted)[:ROWS])
    ranks = _ranks(board, [hit.pk for hit in hits]) if hits else {}
    if len(ranks) == 1:
        (rank,) = ranks.values()
        first = max(1, rank - EITHER_SIDE)
        near = board[first - 1 : rank + EITHER_SIDE]
        return {"sought": rank, "rows": list(enumerate(near, first))}
    return {"rows": [(ranks[hit.pk], hit) for hit in hits if hit.pk in ranks]}


def _ranks(board: QuerySet[Any], ids: list[int]) -> dict[int, int]:
    order = [str(field) for field in board.query.order_by]
    ranked = board.annotate(rank=Window(RowNumber(), order_by=order))
    # No rank is 0. Naming it makes Django choose the rows after they are numbered, not before.
    return dict(ranked.filter(Q(pk__in=ids) | Q(rank=0)).values_list("pk", "rank"))
