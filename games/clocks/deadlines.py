"""When a move is truly due: at the end of the clock, or of the round or season if that is first."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from django.db.models import F
from django.utils import timezone

from accounts.models import Player
from games import signals
from games.clocks import pace
from games.models import Match, Seat, Uptime
from games.play import queries

MOST_LISTED = 200


@dataclass(frozen=True)
class Occasion:
    """The round or season that a match is part of."""

    competition: int
    kind: str
    slug: str
    name: str
    number: int
    started_at: datetime
    deadline: datetime | None
    """When bots finish its matches. None if never, or while it is paused."""

    @property
    def url(self) -> str:
        return f"/{self.kind}s/{self.slug}/"


@dataclass(frozen=True)
class OwnMatch:
    match: Match
    seats: list[Seat]
    seat: Seat
    occasion: Occasion | None
    my_turn: bool
    due_at: datetime | None

    @property
    def rivals(self) -> list[Seat]:
        return [seat for seat in self.seats if seat is not self.seat]

    @property
    def time_left(self) -> str | None:
        return pace.roughly(seconds_until(self.due_at)) if self.due_at else None


def occasions(matches: Iterable[Match]) -> dict[str, Occasion]:
    """By match, in two queries. It asks the leaderboards app, which this one may not import."""
    if not (ids := [match.id for match in matches if match.in_competition]):
        return {}
    responses: list[tuple[Any, Any]] = signals.occasions_wanted.send(Match, matches=ids)
    return {match: each for _receiver, found in responses for match, each in found.items()}


def due_at(seat: Seat, occasion: Occasion | None, site_time: float) -> datetime | None:
    """For a seat that is awaited. Its match must be loaded."""
    ends = [occasion.deadline] if occasion and occasion.deadline else []
    if seat.running_since is not None:
        outages = round(timezone.now().timestamp() - site_time)
        whole = math.floor(seat.running_since + seat.time_left) + outages
        ends.append(datetime.fromtimestamp(whole, UTC))
    elif seat.away_until and seat.match.clock and not seat.match.paused:
        ends.append(datetime.fromtimestamp(seat.away_until.timestamp() + seat.time_left, UTC))
    return min(ends, default=None)


def seconds_until(moment: datetime) -> float:
    return max(0, (moment - timezone.now()).total_seconds())


def of(player: Player, matches: Iterable[Match]) -> list[OwnMatch]:
    """For matches in which the player sits, loaded with their seats."""
    return _own(player, {match: list(match.seats.all()) for match in matches})


def _own(player: Player, tables: dict[Match, list[Seat]]) -> list[OwnMatch]:
    found, now, own = occasions(tables), Uptime.site_time(), []
    for match, seats in tables.items():
        if not (seat := queries.seat_of(seats, player.pk)):
            continue  # They left between the reading of the match and of its seats.
        occasion, my_turn = found.get(match.id), seat.number in match.awaiting and not seat.stand_in
        due = due_at(seat, occasion, now) if my_turn else None
        own.append(OwnMatch(match, seats, seat, occasion, my_turn, due))
    return own


def by_urgency(player: Player) -> list[OwnMatch]:
    """The unfinished matches: those that await the player, soonest first, and then the rest."""
    # So that a long list is cut short among those that await others.
    ticking_first = F("seats__running_since").asc(nulls_last=True)
    matches = queries.unfinished_of(player).order_by(ticking_first, "-created_at", "id")
    return sorted(_own(player, queries.seats_at(matches[:MOST_LISTED])), key=_urgency)


def _urgency(own: OwnMatch) -> tuple[bool, float, float]:
    if not own.my_turn:
        return True, 0, 0
    due = own.due_at.timestamp() if own.due_at else math.inf
    return False, due, own.match.created_at.timestamp()
