"""A competition, and its console as an organiser's browser sees it."""

from games.clocks.pace import Clock
from games.models import Match
from leaderboards.competitions import entries, founding
from tests.support.cast import Person


def found(founder, kind="event", entrants=0, **more):
    fields = {"slug": "cup", "name": "Cup", "game": "two-cities", "seats": 3}
    fields |= {"format": "swiss", "rounds": 2} if kind == "event" else {"group_size": 4}
    competition = founding.found(founder.player, kind, Clock(600, 10), **fields | more)
    for number in range(entrants):
        entries.join(competition, Person(f"p{number}").player, f"Team {number // 3}")
    return competition


def tables(competition):
    played = Match.objects.filter(fixture__stage__competition=competition)
    return list(played.order_by("fixture__id"))


def names(match):
    return [seat.name for seat in match.load_seats()]


class Console:
    def __init__(self, person, competition):
        self.competition = competition
        self.http, self.root = person.browser(), f"{competition.get_absolute_url()}console/"

    def get(self, page="", **query):
        return self.http.get(self.root + page, query)

    def press_on(self, name, action):
        """A button beside that entrant."""
        entry = self.competition.entries.get(player__username=name)
        return self.press("entrants/", action, entry=entry.pk)

    def press(self, page, action, **fields):
        """The page that the button leads to."""
        response = self.http.post(self.root + page, {"action": action, **fields}, follow=True)
        assert response.status_code == 200
        return response
