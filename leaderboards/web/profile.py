"""A player's page. It is in this app because it shows ratings as well as matches."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.models import Player
from games import finding
from games.boards.registry import BOARDS
from games.models import Status
from games.web.lobby import row
from leaderboards.ratings.models import RatingChange


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(Player.named(name))
    matches = finding.finished_of(player).filter(status=Status.FINISHED).order_by("-finished_at")
    if player != request.user:
        matches = matches.filter(private=False, sealed=False)
    page = Paginator(matches, 20).get_page(request.GET.get("page"))
    rated = RatingChange.objects.filter(rating__player=player, match__in=list(page))
    changes = {change.match_id: change for change in rated}
    context = {
        "player": player,
        "ratings": [
            {"rating": rating, "board": BOARDS[rating.game]}
            for rating in player.ratings.order_by("game", "-board")
        ],
        "page": page,
        "matches": [
            row(match)
            | {
                "own": next(seat for seat in match.seats.all() if seat.player_id == player.pk),
                "change": changes.get(match.id),
            }
            for match in page
        ],
    }
    return render(request, "leaderboards/profile.html", context)
