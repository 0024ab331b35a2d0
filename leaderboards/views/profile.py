"""A player's page. It is in this app because it shows ratings as well as matches."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.authentication import caller
from accounts.models import Player
from games.boards.registry import BOARDS
from games.history import feed
from games.history.seat_rows import seats_of
from games.models import Match, Status
from games.play import forfeits
from leaderboards.clubs.access import joined_by
from leaderboards.leagues import history
from leaderboards.profiles import losses, panels
from leaderboards.ratings.fold import catching_up
from leaderboards.ratings.models import RatingChange

LISTED = ("game", "private", "sealed", "finished_at")
LEAGUES_SHOWN = 6


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    own = name == request.user.get_username()  # A guest has a page too, for their eyes only.
    player = caller(request) if own else get_object_or_404(Player.named(name))
    page = _matches(player, player == request.user, request.GET.get("page"))
    behind = catching_up()
    rated = RatingChange.objects.filter(rating__player=player, match__in=list(page))
    changes = {change["match"]: change for change in rated.values("match", "before", "after")}
    titles = {game: str(BOARDS[game].title) for game in {match.game for match in page}}
    seats = seats_of([match.id for match in page])

    def row(match: Match) -> dict[str, object]:
        table = seats[match.id]
        held = next(seat for seat in table if seat.player_id == player.pk)
        return {
            "match": match,
            "title": titles[match.game],
            "seats": table,
            "own": held,
            "label": forfeits.label(match.game, held, table),
            "change": changes.get(match.id),
        }

    leagues = list(history.league_entries(player)[:LEAGUES_SHOWN]) if page.number == 1 else []
    context = {
        "player": player,
        "clubs": joined_by(player),
        "catching_up": behind and player.ratings.filter(game__in=behind).exists(),
        # Whoever turns the page is reading the list.
        "panels": panels.of(player) if page.number == 1 else [],
        "losses": losses.of(player, player == request.user) if page.number == 1 else [],
        "careers": history.careers(leagues),
        "page": page,
        "may_download": not player.is_guest and any(not (m.private or m.sealed) for m in page),
        "matches": [row(match) for match in page],
    }
    return render(request, "leaderboards/profile.html", context)


def _matches(player: Player, own: bool, number: str | None) -> Page[Match]:
    """Newest first. Only the player sees those that are private or sealed."""
    if own:
        finished = Match.objects.filter(
            seats__player=player, status=Status.FINISHED, branched_at=None
        )
        return Paginator(finished.only(*LISTED).order_by("-finished_at"), 20).get_page(number)
    seated = player.appearances.filter(place__isnull=False).order_by("-finish_order")
    page: Page[Any] = Paginator(seated.values_list("finish_order", flat=True), 20).get_page(number)
    shown = feed.public().filter(finish_order__in=list(page)).only(*LISTED)
    page.object_list = list(shown.order_by("-finish_order"))
    return page
