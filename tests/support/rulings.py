"""An event with tables made to order, for tests of rulings."""

from io import StringIO

from django.core.management import call_command

from games.clocks.pace import Clock
from games.models import Match
from games.play import writer
from games.play.match_spec import Table
from leaderboards.competitions import entries, founding
from leaderboards.models import Fixture, Rating, RatingChange, Stage
from leaderboards.ratings.skill import NEWCOMER

CLOCK = Clock(3600, 10)


class Cup:
    def __init__(self, organiser, slug="cup", game="two-cities"):
        self.competition = founding.found(
            organiser.player, "event", CLOCK, slug=slug, name="The Cup", game=game, seats=3
        )
        self.stage = Stage.objects.create(competition=self.competition, number=1)

    def enter(self, person):
        return entries.join(self.competition, person.player)

    def table(self, *people, deal=None):
        table = Table(self.competition.game, len(people), clock=CLOCK, event=self.competition.slug)
        match = writer.start_table(table, [person.player for person in people], deal)
        number = self.stage.fixtures.count() + 1
        fixture = Fixture.objects.create(stage=self.stage, match=match, number=number)
        for seat, person in enumerate(people):
            fixture.seats.create(seat=seat, entry=self.enter(person))
        return match.id


def rule(official, match, action, reason="Because.", **details):
    return official.post(f"matches/{match}/rulings/", action=action, reason=reason, **details)


def ruled(official, match, action, **details):
    """The id of a ruling that must be accepted."""
    response = rule(official, match, action, **details)
    assert response.status_code == 201, response.json()
    return response.json()["id"]


def hand_on(official, match, seat, player):
    """The holder asks for a substitute, and gets that one."""
    holder = Match.objects.get(pk=match).seats.get(number=seat).player
    writer.ask_for_substitute(match, holder, True)
    return ruled(official, match, "substitute", seat=seat, player=player)


def gains():
    """What the matches so far have done to each rated player, in all."""
    return {str(rating.player): rating.shown - NEWCOMER.shown for rating in Rating.objects.all()}


def result(match):
    stored = Match.objects.get(pk=match)
    return stored.voided, [seat.place for seat in stored.seats.all()]


def ratings():
    """All that the fold stores, without ids."""
    own = ["player__username", "game", "board"]
    steps = ["match", "seat", *(f"rating__{name}" for name in own), "before", "after"]
    return (
        sorted(Rating.objects.values_list(*own, "mu", "sigma", "shown", "matches")),
        sorted(RatingChange.objects.values_list(*steps, "mu", "sigma", "matches")),
    )


def command(*arguments):
    call_command(*arguments, stdout=(printed := StringIO()))
    return printed.getvalue()
