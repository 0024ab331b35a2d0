"""Leagues for tests that run in process."""

from accounts.models import Player
from games.models import Match
from games.play import writer
from leaderboards.competitions import entries, fixtures, founding, stages
from leaderboards.leagues import running
from tests.support.cast import play_out


def league_of(founder, count, **terms):
    """A league with the entrants p0, p1 and so on. In a game for teams they fill t0, t1."""
    terms = {"slug": "ladder", "name": "Ladder", "game": "two-cities", "seats": 3} | terms
    league = founding.found_league(founder.player, **terms)
    for number in range(count):
        enter(league, f"p{number}", f"t{number // league.seats}")
    return league


def enter(league, name, team=""):
    player = Player.objects.filter(username=name).first() or Player.objects.create_user(name)
    return entries.join(league, player, team)


def leave(league, name):
    entries.leave(league, Player.objects.get(username=name))


def matches(season):
    return list(season.fixtures.exclude(match=None).values_list("match_id", flat=True))


def decide(match):
    """A result without the play: longer names beat shorter, and then the alphabet decides."""
    seats = list(Match.objects.get(pk=match).seats.select_related("player"))
    for place, seat in enumerate(sorted(seats, key=lambda s: (-len(s.name), s.name)), 1):
        seat.place, seat.earned_place, seat.score = place, place, 60 - place
        seat.save()
    end(match)


def end(match):
    """Marks a match as finished, with the scores and places that its seats hold."""
    Match.objects.filter(pk=match).update(status="finished", deadline=None)
    stored = Match.objects.get(pk=match)
    fixtures.copy_result(stored, stored.load_seats())


def decided_season(league):
    season = stages.start_next(league)
    for match in matches(season):
        decide(match)
    stages.end_if_played(league)
    return season


def play_season(season):
    for seed, match in enumerate(matches(season)):
        play_out(match, seed)
    for deal in season.deals:
        writer.unseal(deal.pk)


def names(league, season=None):
    """By division, best first."""
    return {
        section.title.split()[1]: [entry.player.username for _, entry in section.rows]
        for section in running.standings(league, season)
    }
