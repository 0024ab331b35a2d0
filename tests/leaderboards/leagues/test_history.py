"""A league's champions, all-time table and paths, on its pages, profiles and the API."""

from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.play import writer
from leaderboards.competitions import stages
from leaderboards.leagues import path_chart
from leaderboards.leagues.path_chart import Spot
from tests.leaderboards.leagues import kit
from tests.support.contract import answer


@pytest.fixture
def league(ada):
    """Two finished seasons, and a third under way. `p10` starts in tier 2, and beats everyone."""
    league = kit.league_of(ada, 11, group_size=5, seats=2)
    kit.decided_season(league), kit.decided_season(league)
    kit.decide(kit.matches(stages.start_next(league))[0])
    return league


def listed(person, path):
    return answer(person.get(f"leagues/ladder/{path}/"))["results"]


def champions(person):
    return [(s["season"], s["champions"][0]["name"]) for s in listed(person, "champions")]


def test_the_all_time_table_is_the_sum_of_the_finished_seasons(league, stranger):
    sums = {name: Counter() for name in ("seasons", "played", "wins", "top_points", "titles")}
    for number in (1, 2):
        for division in answer(stranger.get(f"leagues/ladder/seasons/{number}/"))["divisions"]:
            for row in division["standings"]:
                top = division["tier"] == 1
                row |= {"seasons": 1, "top_points": top * row["points"]}
                row |= {"titles": top and row["rank"] == 1}
                for name, total in sums.items():
                    total[row["name"]] += row[name]
    table = listed(stranger, "all-time")
    assert {name: {row["name"]: row[name] for row in table} for name in sums} == sums
    assert [(row["rank"], row["name"]) for row in table[:2]] == [(1, "p0"), (2, "p10")]
    page = stranger.browser().get("/leagues/ladder/history/")
    assert [entry.name for _, entry, _ in page.context["rows"]] == [row["name"] for row in table]


def test_a_path_shows_in_the_api_on_its_page_and_on_the_profile(league, stranger):
    assert champions(stranger) == [(2, "p10"), (1, "p0")]
    steps = [(s["season"], s["tier"], s["champion"]) for s in listed(stranger, "players/P10")]
    assert steps == [(3, 1, False), (2, 1, True), (1, 2, False)]
    (career,) = answer(stranger.get("players/p10/leagues/"))["results"]
    assert ([tuple(each.values()) for each in career["path"]], career["titles"]) == (steps[::-1], 1)
    for address in ("/players/p10/", "/leagues/ladder/players/p10/"):
        assert (
            "Season 1: tier 2. Season 2: tier 1. Champion." in stranger.browser().get(address).text
        )


@pytest.mark.sqlite_only
def test_rulings_on_a_past_season_change_its_history(ada):
    league = kit.league_of(ada, 3)
    season = kit.decided_season(league)
    assert listed(ada, "all-time")[0]["name"] == "p0"
    assert ada.browser().get("/leagues/ladder/").context["ladder"][0][1][0].leader == "p0"
    entrant = league.entries.get(player__username="p2").pk
    ada.post("leagues/ladder/rulings/", action="add-points", entrant=entrant, points=50, reason="A")
    assert (listed(ada, "all-time")[0]["name"], champions(ada)) == ("p2", [(1, "p2")])
    assert ada.browser().get("/leagues/ladder/").context["ladder"][0][1][0].leader == "p2"
    assert answer(ada.get("players/p2/leagues/"))["results"][0]["titles"] == 1
    writer.correct(kit.matches(season)[0], voided=True, places=None)
    assert {row["played"] for row in listed(ada, "all-time")} == {2}


@pytest.mark.sqlite_only
def test_queries_grow_with_neither_seasons_nor_leagues(ada):
    def queries(slug, players, seasons):
        league, browser = kit.league_of(ada, players, slug=slug), ada.browser()
        for _ in range(seasons):
            kit.decided_season(league)
        with CaptureQueriesContext(connection) as made:
            for address in (f"/leagues/{slug}/history/", "/players/p0/"):
                assert browser.get(address).status_code == 200
        return len(made)

    assert queries("small", 3, 1) == queries("large", 4, 3)


@pytest.mark.parametrize(("seasons", "tiers"), [(1, 1), (5, 3), (70, 12)])
def test_the_chart_stays_in_its_frame(seasons, tiers):
    chart = path_chart.chart([Spot(n + 1, n % tiers + 1, False) for n in range(seasons)])
    assert len(chart.marks) == min(seasons, path_chart.SEASONS)
    assert all(60 < mark.x < 310 and 9 < mark.y < chart.height - 24 for mark in chart.marks)
    assert len(chart.rules) <= path_chart.TIERS
