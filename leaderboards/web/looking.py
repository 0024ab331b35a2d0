"""Which rows of a leaderboard to show: a page, the matches of a name, or a player's neighbours."""

from collections.abc import Callable
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.likeness import spelling
from accounts.untrusted import one_line

ROWS = 50
EITHER_SIDE = 5

Listing = Callable[[bool], QuerySet[Any, Any]]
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
    found = _search(listing(provisional), spelling(name))
    if not (provisional or asked or found["exact"]):
        provisional, found = True, _search(listing(True), spelling(name))
    return {"provisional": provisional, "name": name, **found}


def _search(board: QuerySet[Any, Any], wanted: str) -> dict[str, Any]:
    names = list(board.values_list("player__spelling", flat=True))
    exact = wanted in names
    hits = [names.index(wanted)] if exact else _containing(wanted, names)
    if len(hits) == 1:
        first = max(0, hits[0] - EITHER_SIDE)
        near = board[first : hits[0] + EITHER_SIDE + 1]
        return {"exact": exact, "sought": hits[0] + 1, "rows": list(enumerate(near, first + 1))}
    rows = board.filter(player__spelling__in=[names[hit] for hit in hits])
    return {"exact": False, "rows": list(zip((hit + 1 for hit in hits), rows, strict=False))}


def _containing(part: str, names: list[str]) -> list[int]:
    return [number for number, name in enumerate(names) if part in name][:ROWS]
