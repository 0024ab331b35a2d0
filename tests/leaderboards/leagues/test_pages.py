import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.play import writer
from leaderboards.competitions import stages
from leaderboards.competitions.models import Competition
from leaderboards.leagues import divisions
from leaderboards.leagues.cross_table import Record, cross_table
from tests.leaderboards.leagues import kit

pytestmark = pytest.mark.sqlite_only

FORM = {"name": "Sunday Builders", "game": "cities", "seats": 4, "group_size": 7}
FORM |= {"clock": "daily", "weeks": 2, "time_zone": "Asia/Tokyo"}


def marked(person, address, zone):
    page = person.browser().get(address).text
    return set(re.findall(rf'<tr class="goes-{zone}.*?/players/(\w+)/', page, re.S))


def test_the_zones_are_what_then_happens(ada):
    league = kit.league_of(ada, 21)
    kit.decided_season(league)
    before = kit.names(league)
    kit.leave(league, before["1"][0])

    def zones():
        pages = [f"/leagues/ladder/seasons/1/{name}/" for name in before]
        return [set().union(*(marked(ada, p, zone) for p in pages)) for zone in ("up", "down")]

    rising, falling = zones()
    stages.start_next(league)
    assert (len(rising), falling) == (3, set(before["1"][-2:]))
    assert set(kit.names(league)["1"]) == {*before["1"][1:-2], *rising}
    kit.leave(league, before["1"][1])
    assert zones() == [rising, falling]


def test_the_zones_follow_each_result_ruling_and_withdrawal(ada):
    league, below = kit.league_of(ada, 14), "/leagues/ladder/seasons/1/2/"
    season = stages.start_next(league)
    assert marked(ada, below, "up") == set()
    match = season.fixtures.filter(division=2)[3].match_id
    kit.decide(match)
    assert marked(ada, below, "up") == {"p10", "p11"}
    writer.correct(match, voided=False, places=[3, 1, 2])
    assert marked(ada, below, "up") == {"p11", "p13"}
    kit.leave(league, "p0")
    assert marked(ada, below, "up") == {"p11", "p10", "p13"}


def test_a_sealed_deal_shows_no_score_and_links_only_ones_own_table(ada, bo):
    league = kit.league_of(ada, 3, game="link-city", seats=2)
    bo.post("leagues/ladder/join/", team="t1")
    theirs, own, *_ = kit.matches(stages.start_next(league))
    kit.decide(theirs)
    page = bo.browser().get("/leagues/ladder/").text
    assert (own in page, theirs in page, 'class="score"' in page) == (True, False, False)


def test_a_player_is_shown_their_running_matches_of_this_league_alone(ada, bo):
    league = kit.league_of(ada, 3)
    bo.post("leagues/ladder/join/")
    stages.start_next(league)
    done, *running = bo.player.seats.values_list("match", flat=True)
    kit.decide(done)
    bo.open_table(ada)
    shown = re.findall(r'id="table-(\w+)"', bo.browser().get("/leagues/ladder/").text)
    assert sorted(shown) == sorted(running) != []
    assert "Your matches" not in ada.browser().get("/leagues/ladder/").text


def test_the_list_of_competitions_names_each_once(ada, bo):
    kit.league_of(ada, 0), kit.league_of(ada, 0, slug="other")
    bo.post("leagues/ladder/join/")
    page = bo.browser().get("/competitions/").text
    assert re.findall(r'table-card" href="/leagues/(\w+)/', page) == ["ladder", "other"]


def test_a_player_is_shown_their_own_division(ada, bo):
    league = kit.league_of(ada, 13)
    bo.post("leagues/ladder/join/")
    assert "p12" in bo.browser().get("/leagues/ladder/").text
    stages.start_next(league)
    assert "<h2>Division 2</h2>" in bo.browser().get("/leagues/ladder/").text
    assert "<h2>Division 1</h2>" in ada.browser().get("/leagues/ladder/").text


def test_the_cross_table_counts_meetings_played_and_to_come_but_none_voided(ada):
    league = kit.league_of(ada, 3)
    season = stages.start_next(league)
    counted, voided, _ = kit.matches(season)
    for match in (counted, voided):
        kit.decide(match)
    writer.correct(voided, voided=True, places=None)
    _, records = cross_table(league, *divisions.of_season(league, season))[1]
    assert records == [Record(behind=1, to_come=1), None, Record(ahead=1, to_come=1)]
    assert ada.browser().get("/leagues/ladder/").text.count("Voided") == 1


def test_champions_and_a_path_through_the_seasons(ada):
    league = kit.league_of(ada, 14)
    for _ in range(2):
        kit.decided_season(league)
    stages.start_next(league)
    titles = ada.browser().get("/leagues/ladder/").context["titles"]
    assert [(t.season.number, t.winners[0].name) for t in titles] == [(2, "p10"), (1, "p0")]
    page = ada.browser().get("/leagues/ladder/players/", {"name": "P10"})
    assert [step.division.tier for step in page.context["steps"]] == [1, 1, 2]
    assert page.text.count(">Champion<") == 1


@pytest.mark.parametrize(
    "rest", ["seasons/2/", "seasons/1/2A/", "players/nobody/", "players/?name=%00"]
)
def test_what_a_league_lacks_is_not_found(ada, rest):
    stages.start_next(kit.league_of(ada, 3))
    assert ada.browser().get(f"/leagues/ladder/{rest}").status_code == 404


def test_queries_grow_with_neither_players_nor_seasons(ada):
    def queries(slug, players, seasons):
        league, browser, counts = kit.league_of(ada, players, slug=slug), ada.browser(), []
        for _ in range(seasons):
            kit.decided_season(league)
        for address in ("/leagues/%s/", "/leagues/%s/players/p0/", "/api/v1/leagues/%s/seasons/1/"):
            with CaptureQueriesContext(connection) as made:
                assert browser.get(address % slug).status_code == 200
            counts.append(len(made))
        return counts

    assert queries("small", 3, 1) == queries("large", 22, 2)


@pytest.mark.parametrize(("offset", "hour"), [("", 10), ("Z", 19), ("+01:00", 18)])
def test_the_api_reads_a_start_with_no_offset_in_the_leagues_zone(ada, offset, hour):
    day = timezone.now().date() + timedelta(days=30)
    terms = {"slug": "a", "name": "A", "game": "cities", "seats": 2, "time_zone": "Asia/Tokyo"}
    ada.post("leagues/", starts_at=f"{day}T19:00{offset}", **terms)
    assert ada.get("leagues/a/").json()["starts_at"] == f"{day}T{hour}:00:00Z"


def test_the_form_founds_a_league_that_starts_at_the_hour_of_its_zone(ada):
    from_now = (timezone.now() + timedelta(days=9)).date()
    made = ada.browser().post("/leagues/new/", FORM | {"starts_at": f"{from_now}T19:00"})
    league = Competition.objects.get()
    assert made.url == "/leagues/sunday-builders/"
    assert (league.starts_at.hour, league.stage_minutes) == (10, 14 * 24 * 60)


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"seats": 6}, "2 to 4 seats"),
        ({"group_size": 3}, "can hold 4 to 30"),
        ({"name": "都市"}, "Latin letters"),
        ({"starts_at": "2001-01-01T19:00"}, "in the coming year"),
    ],
)
def test_the_form_says_what_is_wrong(ada, wrong, words):
    page = ada.browser().post("/leagues/new/", FORM | wrong)
    assert (page.status_code, words in page.text) == (400, True)
