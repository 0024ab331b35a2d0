"""Who wins a season, and what a forfeit earns in it."""

import random
from fractions import Fraction

import pytest

from games.models import Match, Seat
from leaderboards.competitions import designs, points, stages
from leaderboards.leagues import divisions, history
from leaderboards.leagues.cross_table import cross_table
from tests.leaderboards.leagues import kit
from tests.support.rulings import ruled


@pytest.mark.parametrize("seats", range(2, 8))
def test_the_best_is_champion_through_resignations_leavers_and_voids(seats):
    for size in range(seats, 17):
        chance, earned, met = random.Random(size), [], set()
        best, *others = order = chance.sample(range(size), size)
        leavers = {player for player in others if chance.random() < 0.2}
        for row in designs.tables(size, seats):
            if best not in row and chance.random() < 0.1:
                continue
            left = [p != best and (p in leavers or chance.random() < 0.1) for p in row]
            merits = [(gone, order.index(p)) for p, gone in zip(row, left, strict=True)]
            places = [sorted(merits).index(merit) + 1 for merit in merits]
            scores = [999 if gone else 60 - strength for gone, strength in merits]
            earned += points.results(row, places, scores, left, points.usual_prizes(seats))
            met.update(row if best in row else ())
        table = {row.who: row for row in points.standings(range(size), earned)}
        assert table[best].leads
        assert table[best].shares == table[best].played
        assert not any(table[rival].leads for rival in met - {best})
        for row in (table[leaver] for leaver in leavers):
            assert (row.points, row.wins, row.seconds, row.shares) == (row.played, 0, 0, 0)


def finish(match, scores, forfeiting=()):
    """A result without the play. Those `forfeiting` left in that order."""
    seats = list(Match.objects.get(pk=match).seats.select_related("player"))
    stayed = sorted((s.name for s in seats if s.name not in forfeiting), key=lambda n: -scores[n])
    for seat in seats:
        seat.place = seat.earned_place = [*stayed, *forfeiting[::-1]].index(seat.name) + 1
        seat.score, seat.forfeit = scores[seat.name], "resigned" * (seat.name in forfeiting)
        seat.save()
    kit.end(match)


def champions(league, season):
    stages.end_if_played(league)
    return [side.name for side in history.titles(league, [season])[0].winners]


def test_resigning_while_ahead_wins_no_title(ada):
    league = kit.league_of(ada, 3, game="cities", seats=2)
    season = stages.start_next(league)
    for scores, forfeiting in [
        ({"p0": 45, "p1": 3}, []),
        ({"p2": 44, "p0": 11}, []),
        ({"p2": 38, "p1": 6}, ["p2"]),
    ]:
        (match,) = (
            match
            for match in kit.matches(season)
            if {seat.name for seat in Seat.objects.filter(match=match)} == set(scores)
        )
        finish(match, scores, forfeiting)
    assert champions(league, season) == ["p0"]
    (division,) = divisions.of_season(league, season)
    shares = [(side.name, side.standing.shares) for side in division.sides]
    assert shares == [("p0", Fraction(5, 4)), ("p1", Fraction(16, 15)), ("p2", 1)]


def test_all_who_forfeit_are_level_and_a_ruling_gives_a_place_but_no_share(ada):
    def table():
        (division,) = divisions.of_season(league, season)
        rows = [(s.name, s.standing.points, s.standing.shares) for s in division.sides]
        return rows, cross_table(league, division)

    league = kit.league_of(ada, 3)
    season = stages.start_next(league)
    match = kit.matches(season)[0]
    finish(match, {"p0": 20, "p1": 50, "p2": 60}, ["p1", "p2"])
    rows, crossed = table()
    assert rows == [("p0", 6, 1), ("p1", 1, 0), ("p2", 1, 0)]
    assert (crossed[1][1][2].level, crossed[1][1][0].behind) == (1, 1)
    places = [{"p2": 1, "p0": 2, "p1": 3}[s.name] for s in Seat.objects.filter(match=match)]
    ruled(ada, match, "set-places", places=places)
    assert table()[0] == [("p2", 6, 0), ("p0", 3, 1), ("p1", 1, 0)]


@pytest.mark.parametrize(("forfeiting", "won"), [(["p0"], ["t1"]), (["p0", "p3"], [])])
def test_a_team_of_which_anyone_forfeits_wins_nothing(ada, forfeiting, won):
    league = kit.league_of(ada, 4, game="link-city", seats=2)
    season = stages.start_next(league)
    Match.objects.update(sealed=False)
    for match in kit.matches(season):
        here = [seat.name for seat in Seat.objects.filter(match=match) if seat.name in forfeiting]
        finish(match, {"p0": 30, "p1": 30, "p2": 5, "p3": 5}, here)
    assert champions(league, season) == won
    (division,) = divisions.of_season(league, season)
    last = division.sides[-1].standing
    three_last_places = 3 * points.place_points([1, 2], league.prizes)[-1]
    assert (last.points, last.wins, last.seconds, last.shares) == (three_last_places, 0, 0, 0)
    assert ("Champion<" in ada.browser().get("/leagues/ladder/players/p2/").text) == bool(won)
