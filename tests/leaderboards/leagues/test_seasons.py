from collections import Counter
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from games.models import Match
from games.play import writer
from leaderboards.competitions import entries, founding, stages
from leaderboards.competitions.entries import Invitation
from leaderboards.console import preview, terms
from leaderboards.leagues import running
from tests.leaderboards.leagues import kit
from tests.support.cast import EVERY_GAME, play_out, refusal

TERMS = {"slug": "ladder", "name": "Ladder", "game": "cities", "seats": 4}


def test_any_player_founds_a_league_and_organises_it_without_being_entered(ada, stranger):
    assert refusal(stranger.post("leagues/", TERMS))[0] == 401
    made = ada.post("leagues/", TERMS)
    league = made.json()
    assert (made.status_code, league["organisers"], league["entrants"]) == (201, ["ada"], 0)
    assert (league["group_size"], league["stage_minutes"]) == (7, 28 * 24 * 60)
    assert league["clock"]["bank"] == 2 * 24 * 3600
    assert stranger.get("leagues/ladder/").json() == league
    assert stranger.get("leagues/").json()["results"] == [league]
    assert stranger.get("leagues/", game="link-city").json()["results"] == []
    assert refusal(ada.post("leagues/", TERMS)) == (409, "slug_taken")


@pytest.mark.parametrize(
    "wrong", [{"group_size": 3}, {"group_size": 31}, {"seats": 5}, {"cap": 3}, {"rounds": 2}]
)
def test_a_league_that_could_not_be_played_is_refused(ada, wrong):
    assert refusal(ada.post("leagues/", TERMS | wrong)) == (400, "invalid")


def test_only_an_organiser_starts_a_season_and_only_with_a_full_table(ada, bo):
    league = kit.league_of(ada, 2)
    assert refusal(ada.post("leagues/ladder/seasons/")) == (409, "too_few_entrants")
    kit.enter(league, "third")
    assert refusal(bo.post("leagues/ladder/seasons/")) == (403, "not_organiser")
    assert ada.post("leagues/ladder/seasons/").status_code == 201
    assert refusal(ada.post("leagues/ladder/seasons/")) == (409, "being_played")
    assert [s["number"] for s in bo.get("leagues/ladder/seasons/").json()["results"]] == [1]
    for missing in (0, 2, 10**30):
        assert refusal(bo.get(f"leagues/ladder/seasons/{missing}/")) == (404, "not_found")


@EVERY_GAME
def test_a_season_is_played_and_the_next_waits_for_its_time(ada, game):
    league = kit.league_of(ada, 4 if game == "link-city" else 3, game=game, seats=2)
    started = ada.post("leagues/ladder/seasons/").json()
    assert (started["status"], [each["tier"] for each in started["divisions"]]) == ("playing", [1])
    kit.play_season(league.stages.get())
    stages.sweep()
    season = ada.get("leagues/ladder/seasons/1/").json()
    table = season["divisions"][0]["standings"]
    assert (season["status"], league.stages.count()) == ("finished", 1)
    assert {row["played"] for row in table} == {3 if league.in_teams else 2}
    assert sum(row["points"] for row in table) == (144 if league.in_teams else 12)
    assert ada.browser().get("/leagues/ladder/").status_code == 200
    assert ada.post("leagues/ladder/seasons/").json()["number"] == 2


def test_joins_withdrawals_and_a_roster_count_from_the_next_season(ada, bo, cy):
    league = kit.league_of(ada, 14)
    first = kit.decided_season(league)
    top, below = kit.names(league).values()
    kit.leave(league, top[0])
    kit.enter(league, "new")
    entries.invite(league, [Invitation(bo.player, tier=1), Invitation(cy.player, tier=1)])
    bo.post("leagues/ladder/join/")
    stages.start_next(league)
    now = kit.names(league)
    assert set(now["1"]) == {*top[1:5], *below[:2], "bo"}
    assert set(now["2"]) == {*top[5:], *below[2:], "new"}
    assert kit.names(league, first) == {"1": top, "2": below}


@pytest.mark.slow
def test_teams_play_the_same_sealed_deals_and_move_together(ada):
    league = kit.league_of(ada, 9, game="link-city", seats=2, group_size=2)
    first = stages.start_next(league)
    assert Counter(Match.objects.values_list("seed", flat=True)).most_common(1)[0][1] == 2
    assert first.deals.count() == 6
    play_out(kit.matches(first)[0])
    assert {row.points for row, _ in running.standings(league)[0].rows} == {0}
    kit.play_season(first)
    top, below = kit.names(league).values()
    assert "p8" not in top + below
    team = league.entries.get(player__username=below[0]).team
    kit.leave(league, below[0])
    kit.enter(league, "new", team)
    stages.start_next(league)
    assert set(kit.names(league)["1"]) == {*top[:2], below[1], "new"}


def test_a_team_of_which_one_resigned_is_placed_last_whatever_it_scored(ada):
    league = kit.league_of(ada, 4, game="link-city", seats=2, group_size=2)
    season = stages.start_next(league)
    for match in Match.objects.filter(seats__player__username="p1"):
        writer.resign(match.pk, match.load_seats()[1].player)
    kit.play_season(season)
    rows = running.standings(league)[0].rows
    assert [(row.rank, row.points, entry.team) for row, entry in rows] == [
        *[(1, 9, "t1")] * 2,
        *[(2, 3, "t0")] * 2,
    ]


def test_placements_follow_the_pairings_that_were_seated(ada):
    league = kit.league_of(ada, 14)
    proposed = running.propose(league)
    one, other = proposed[0].lineup[0], proposed[-1].lineup[0]
    preview.swap(league, one.pk, other.pk)
    stages.start_next(league)
    assert (one.placements.get().tier, other.placements.get().tier) == (2, 1)


def test_a_voided_match_earns_nothing(ada):
    league = kit.league_of(ada, 3)
    writer.correct(kit.matches(kit.decided_season(league))[0], voided=True, places=None)
    assert [row.points for row, _ in running.standings(league)[0].rows] == [12, 6, 2]


def test_at_the_deadline_bots_finish_and_the_next_season_starts_on_schedule(ada, later):
    start = timezone.now() + timedelta(days=1)
    league = kit.league_of(ada, 2, seats=2, starts_at=start)
    stages.sweep()
    assert not league.stages.exists()
    later(timedelta(days=1))
    stages.sweep()
    played, late = kit.matches(league.stages.get())
    play_out(played)
    later(timedelta(weeks=4))
    stages.sweep()
    assert [match.pk for match in Match.objects.filter(finished_by_bots=True)] == [late]
    assert league.stages.count() == 1
    play_out(late)
    stages.sweep()
    assert [s.deadline - start for s in league.stages.all()] == [timedelta(28), timedelta(56)]
    assert ada.browser().get("/leagues/ladder/seasons/1/").text.count("Finished by bots") == 1


def test_a_league_without_a_table_tries_again_a_season_later(ada):
    start = timezone.now()
    league = kit.league_of(ada, 2, starts_at=start)
    stages.sweep()
    league.refresh_from_db()
    assert (league.stages.count(), league.starts_at) == (0, start + timedelta(weeks=4))
    assert ada.player.notices.get().kind == "put_off"


@pytest.mark.parametrize("first", [(2031, 3, 18), (2031, 10, 14)])
def test_a_weekly_league_keeps_its_hour_across_daylight_saving(ada, later, first):
    zone = ZoneInfo("Europe/Berlin")
    start = datetime(*first, 19, tzinfo=zone)
    league = kit.league_of(ada, 3, time_zone=zone.key, stage_minutes=founding.WEEK)
    terms.change(league, starts_at=start)
    league.refresh_from_db()
    for _ in range(3):
        league.refresh_from_db()
        later(league.starts_at - timezone.now() + timedelta(minutes=5))
        stages.sweep()
        for match in kit.matches(league.stages.last()):
            kit.decide(match)
    deadlines = [season.deadline for season in league.stages.all()]
    assert [each.astimezone(zone) for each in deadlines] == [
        start + timedelta(weeks=weeks) for weeks in (1, 2, 3)
    ]
    assert len({each.astimezone(UTC).hour for each in deadlines}) == 2
