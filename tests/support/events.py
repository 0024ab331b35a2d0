"""Events for tests that run in process."""

from django.utils import timezone

from accounts.models import Player
from games.models import Match, Seat
from games.play import writer
from leaderboards.models import Competition, Entry
from tests.support.cast import play_out


def found(organiser, entrants=0, slug="cup", **fields):
    """An event that `p0`, `p1` and so on have joined, in teams as they come if it has teams."""
    body = {"name": "The Cup", "game": "two-cities", "seats": 2, "format": "swiss"} | fields
    response = organiser.post("events/", slug=slug, **body)
    assert response.status_code == 201, response.json()
    event = Competition.objects.get(slug=slug)
    for n in range(entrants):
        Entry.objects.create(
            competition=event,
            player=Player.objects.get_or_create(username=f"p{n}")[0],
            state="entered",
            team=f"Team {n // event.seats}" if event.in_teams else "",
            joined_at=timezone.now(),
        )
    return event


def start(organiser, slug="cup"):
    response = organiser.post(f"events/{slug}/rounds/")
    assert response.status_code == 201, response.json()
    return response.json()["matches"]


def seated(*matches):
    return sorted(str(seat) for seat in Seat.objects.filter(match__in=matches))


def play_all(matches):
    for seed, match in enumerate(matches):
        play_out(match, seed)
    for deal in {Match.objects.get(pk=match).deal_id for match in matches} - {None}:
        writer.unseal(deal)
