"""Missing a round or a season by notice."""

import random
from datetime import timedelta
from fractions import Fraction

import pytest

from accounts.models import Player
from leaderboards import tasks
from leaderboards.competitions import absences, stages
from leaderboards.leagues.promotion import Season, next_ladder
from leaderboards.leagues.shape import Shape
from leaderboards.models import Absence, FixtureSeat
from tests.leaderboards.leagues import kit
from tests.support.cast import refusal
from tests.support.contract import answer
from tests.support.organising import Console, found


def miss(competition, *names, number=None):
    for name in names:
        absences.declare(competition, Player.objects.get(username=name), number)


def tiers(season):
    return dict(season.placements.values_list("entry__player__username", "tier"))


def paired(stage):
    seats = FixtureSeat.objects.filter(fixture__stage=stage)
    return set(seats.values_list("entry__player__username", flat=True))


@pytest.mark.parametrize(("missed", "tier"), [(1, 1), (2, 1), (3, 2)])
def test_a_league_keeps_a_place_for_two_seasons(ada, missed, tier):
    league = kit.league_of(ada, 8, group_size=4, seats=2)
    kit.decided_season(league)
    for number in range(missed):
        miss(league, "p0")
        season = tiers(kit.decided_season(league))
        assert "p0" not in season
        assert list(season.values()).count(1) == (3 if number < 2 else 4)
    back = tiers(stages.start_next(league))
    assert (back["p0"], list(back.values()).count(1)) == (tier, 4)


def test_a_round_is_missed_for_no_points_by_the_api_and_the_page(ada, bo):
    cup, browser = found(ada, entrants=3, rounds=3), bo.browser()
    assert refusal(bo.post("events/cup/absences/")) == (409, "not_entered")
    bo.post("events/cup/join/")
    assert answer(bo.post("events/cup/absences/")) == {"number": 1}
    assert (
        "You will miss round 2"
        in browser.post("/events/cup/miss/", {"number": 2}, follow=True).text
    )
    assert answer(ada.get("events/cup/entrants/"))["results"][-1]["absences"] == [1, 2]
    assert "Said that they will miss it" in Console(ada, cup).get("pairings/").text
    assert "bo" not in paired(kit.decided_season(cup))
    row = answer(bo.get("events/cup/"))["standings"][-1]
    assert (row["name"], row["points"], row["withdrawn"]) == ("bo", 0, False)
    assert refusal(bo.delete("events/cup/absences/1/")) == (409, "already_begun")
    assert refusal(bo.post("events/cup/absences/", number=4)) == (409, "cannot_miss")
    assert browser.post("/events/cup/miss/", {"number": "²"}).status_code == 400
    assert bo.delete("events/cup/absences/2/").status_code == 204
    assert "bo" in paired(stages.start_next(cup))
    bo.post("events/cup/absences/")
    bo.post("events/cup/leave/")
    assert answer(bo.get("events/cup/absences/"))["results"] == [{"number": 1}]


@pytest.mark.sqlite_only
def test_promotion_and_relegation_stand(ada):
    league = kit.league_of(ada, 10, group_size=5, seats=2)
    kit.decided_season(league)
    before = kit.names(league)
    falling, rising = before["1"][-1], before["2"][0]
    miss(league, falling, rising)
    kit.decided_season(league)
    back = tiers(stages.start_next(league))
    assert (back[falling], back[rising]) == (2, 1)


@pytest.mark.sqlite_only
def test_a_team_sits_out_for_one_member_and_keeps_its_tier(ada):
    league = kit.league_of(ada, 12, game="link-city", seats=2, group_size=3)
    for absent in ([], ["p1"], []):
        miss(league, *absent)
        season = stages.start_next(league)
        assert tiers(season).get("p0") == (None if absent else 1)
        for match in kit.matches(season):
            kit.decide(match)
        for deal in season.deals:
            deal.matches.update(sealed=False)
        for match in kit.matches(season):
            kit.end(match)


@pytest.mark.parametrize("terms", [{"format": "knockout"}, {"rounds": 1, "cut": 2}])
@pytest.mark.sqlite_only
def test_no_knockout_round_can_be_missed(ada, terms):
    found(ada, **terms)
    ada.post("events/cup/join/")
    assert "cannot be missed" in ada.post("events/cup/absences/", number=2).json()["detail"]
    assert "Miss round 2" not in ada.browser().get("/events/cup/").text


@pytest.mark.parametrize("kind", ["swiss", "same-deal", "round-robin"])
@pytest.mark.sqlite_only
def test_absences_never_hold_an_event_up(ada, kind):
    cup = found(ada, entrants=2, seats=2, rounds=3, format=kind)
    miss(cup, "p0", "p1")
    miss(cup, "p0", number=2)
    assert [paired(stages.start_next(cup)) for _ in range(3)] == [set(), {"p1"}, {"p0", "p1"}]
    assert ada.browser().get("/events/cup/rounds/1/").status_code == 200


def test_a_season_that_is_put_off_uses_the_notice_up(ada, later):
    league = kit.league_of(ada, 3, stage_minutes=60)
    kit.decided_season(league)
    miss(league, "p0")
    for seasons in (1, 2):
        later(timedelta(minutes=61))
        tasks.sweep()
        assert (league.stages.count(), Absence.objects.count()) == (seasons, 0)


@pytest.mark.parametrize("shape", [Shape(7, 4), Shape(4, 4), Shape(3, 2)])
def test_any_absences_leave_full_tables_and_cost_no_tier(shape):
    for seed in range(60):
        chance = random.Random(seed)
        everyone = list(range(chance.randint(shape.least + 1, 50)))
        away = set(chance.sample(everyone, chance.randint(1, len(everyone) - shape.least)))
        points = dict.fromkeys(everyone, Fraction())
        first = next_ladder(shape, everyone, [], {}, {})
        second = next_ladder(shape, everyone, first, points, {}, away=away)
        assert sorted(who for g in second for who in g.members) == sorted({*everyone} - away)
        assert min(len(group.members) for group in second) >= shape.least
        earlier = [Season(first, points, first[-1].tier)]
        third = next_ladder(shape, everyone, second, points, {}, earlier)
        back = {who: group.tier for group in third for who in group.members}
        for group in (group for group in first if group.tier < first[-1].tier):
            safe = group.members[: len(group.members) - shape.down]
            assert all(back[who] <= group.tier for who in away.intersection(safe))
