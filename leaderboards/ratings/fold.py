"""Ratings are a fold over results, in the order that they finished."""

from typing import Any

from django.dispatch import receiver

from games.models import Match, Seat
from games.rules.registry import GAMES
from games.signals import match_finished
from leaderboards.ratings.models import Ladder, Rating, RatingChange
from leaderboards.ratings.skill import BOT_SKILLS, rate


def ladder_of(seats: list[Seat]) -> Ladder:
    return Ladder.BOTS if any(seat.bot or seat.bot_account for seat in seats) else Ladder.PLAYERS


@receiver(match_finished)
def rate_match(match: Match, **_: Any) -> None:
    """One step. The head of the history is locked meanwhile, so no two steps overlap."""
    luck = GAMES[match.game].luck
    if not match.rated or luck is None:
        return
    seats = match.load_seats()
    ladder: dict[str, Any] = {"game": match.game, "board": ladder_of(seats)}
    ratings = {
        seat.number: Rating.objects.get_or_create(player=seat.player, **ladder)[0]
        for seat in seats
        if seat.player
    }
    before = [ratings[s.number].skill if s.player else BOT_SKILLS[s.bot] for s in seats]
    after = rate(before, [seat.place or 0 for seat in seats], luck)
    for number, rating in ratings.items():
        rating.mu, rating.sigma = after[number]
        rating.shown = after[number].shown
        rating.matches += 1
        rating.save()
        RatingChange.objects.create(
            rating=rating,
            match=match,
            seat=number,
            before=before[number].shown,
            after=rating.shown,
            mu=rating.mu,
            sigma=rating.sigma,
            matches=rating.matches,
        )
