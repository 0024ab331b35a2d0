"""What players have won, counted over the public history. Voided matches do not count."""

from typing import Any, TypedDict

from django.db.models import Count, F, Q, QuerySet

from accounts.models import Player
from games.models import Seat
from games.rules.registry import GAMES
from games.shapes import GameId

RIVAL_GAMES = [slug for slug, game in GAMES.items() if not game.cooperative]


class GameRecord(TypedDict):
    game: GameId
    matches: int
    wins: int | None
    """Null where all play on one side."""


class Tally(TypedDict):
    """How often a player was placed above, level with and below another."""

    matches: int
    wins: int
    draws: int
    losses: int


class GameTally(Tally):
    game: GameId


def by_game(player: Player) -> list[GameRecord]:
    games = _counted(player).values(game=F("match__game"))
    rows = games.annotate(matches=Count("*"), wins=Count("place", filter=Q(place=1)))
    return [
        GameRecord(
            game=row["game"],
            matches=row["matches"],
            wins=row["wins"] if row["game"] in RIVAL_GAMES else None,
        )
        for row in rows.order_by("game")
    ]


def against(player: Player, other: Player) -> list[GameTally]:
    """For each game, how often the player was placed above, level with and below the other."""
    met = _counted(player).filter(match__game__in=RIVAL_GAMES, match__seats__player=other)
    return list(_tally(met.values(game=F("match__game"))).order_by("game"))


def opponents(player: Player, games: list[str]) -> QuerySet[Seat, Any]:
    """The same for each `opponent`, by id, with the most often met first."""
    met = _counted(player).filter(match__game__in=games)
    met = met.annotate(opponent=F("match__seats__player"))
    others = met.filter(Q(opponent__lt=player.pk) | Q(opponent__gt=player.pk))
    return _tally(others.values("opponent")).order_by("-matches", "opponent")


def _counted(player: Player) -> QuerySet[Seat]:
    public = Q(match__private=False, match__history_position__isnull=False, match__voided=False)
    return Seat.objects.filter(public, player=player)


def _tally(groups: QuerySet[Seat, Any]) -> QuerySet[Seat, Any]:
    theirs = F("match__seats__place")
    return groups.annotate(
        matches=Count("*"),
        wins=Count("place", filter=Q(place__lt=theirs)),
        draws=Count("place", filter=Q(place=theirs)),
        losses=Count("place", filter=Q(place__gt=theirs)),
    )
