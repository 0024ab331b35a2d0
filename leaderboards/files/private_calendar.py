"""One calendar of all a player's competitions, with the time by which each move is due."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from accounts.branding import brand
from accounts.models import Player
from games.clocks import deadlines
from leaderboards.competitions.models import Competition, Entry, Fixture, Stage
from leaderboards.files import calendar
from leaderboards.files.calendar import Appointment

MOST_COMPETITIONS = 50
KEPT_AFTER_END = timedelta(days=30)


def feed(player: Player, site: str) -> bytes:
    moves = defaultdict(list)
    for competition, move in _moves(player):
        moves[competition].append(move)
    events = [
        event
        for each in _competitions(player)
        for event in calendar.own_events(each, player, site, moves[each.pk])
    ]
    return calendar.write(f"{brand.current().name}: {player}", events)


def _competitions(player: Player) -> list[Competition]:
    """Those that they have joined, or play in as a substitute."""
    joined = Entry.objects.joined().filter(player=player).values("competition")
    seated = Fixture.objects.filter(match__seats__player=player, stage__finished_at=None)
    own = Q(pk__in=joined) | Q(pk__in=seated.values("stage__competition"))
    recent = Stage.objects.filter(finished_at__gte=timezone.now() - KEPT_AFTER_END)
    current = Q(status__in=(Competition.Status.OPEN, Competition.Status.PLAYING))
    listed = Competition.objects.filter(own, current | Q(pk__in=recent.values("competition")))
    return list(listed.order_by("-id")[:MOST_COMPETITIONS])


def _moves(player: Player) -> Iterator[tuple[int, Appointment]]:
    """A live match moves on long before a calendar next looks."""
    for own in deadlines.by_urgency(player):
        if own.due_at and own.occasion and own.match.clock and own.match.clock.turn_based:
            due, path = own.due_at.replace(second=0, microsecond=0), own.match.get_absolute_url()
            uid = f"{own.match.id}-{own.seat.number}-due@plaza"
            names = ", ".join(seat.name for seat in own.rivals)
            move = Appointment(uid, own.occasion.number, due, due, path, "CONFIRMED", names)
            yield own.occasion.competition, move
