"""A game's statistics, against a count from the history."""

from dataclasses import replace
from statistics import mean

import pytest

from games.boards.board import Categories, Figure
from games.boards.registry import BOARDS
from games.models import Seat
from leaderboards import tasks
from leaderboards.models import CountedMatch, GameStatistics
from leaderboards.statistics import counting
from tests.support.cast import Person, play_for_real, play_out, refusal
from tests.support.contract import answer
from tests.support.history import quick


def read(game="two-cities", **query):
    """What a reader works out for itself must be what the task then stores."""
    before = answer(Person().get(f"stats/{game}/", **query))
    tasks.count_statistics()
    assert Person().get(f"stats/{game}/", **query).json() == before
    return before


def values(report, figure):
    rows = next(each["rows"] for each in report["figures"] if each["id"] == figure)
    return {row["id"]: row["value"] for row in rows}


def shares(report):
    return [seat["win_share"] for seat in report["seats"]]


def rule(match, action, **more):
    staff = Person(f"steward{action[:3]}", is_staff=True)
    response = staff.post(f"matches/{match}/rulings/", action=action, reason="A test.", **more)
    assert response.status_code == 201, response.json()


def test_wins_and_scores_follow_results_and_rulings(ada, bo, cy):
    matches = [quick(ada, bo, cy, game="two-cities") for _ in range(2)]
    first, second = (ada.detail(match)["seats"] for match in matches)
    report = read()
    assert (report["matches"], report["catching_up"]) == (2, False)
    assert sum(shares(report)) == pytest.approx(1, abs=1e-5)
    (scores,) = report["scores"]
    assert scores["score"]["value"] == pytest.approx(mean(s["score"] for s in first + second))
    best = mean(max(seat["score"] for seat in seats) for seats in (first, second))
    assert scores["winning_score"] == {"value": best, "low": None, "high": None, "matches": 2}
    cities = [city for seat in first + second for city in seat["breakdown"]["cities"]]
    parks = sum(c["parks"] for c in cities) / sum(c["grid"].count("P") for c in cities)
    assert values(report, "tiles")["parks"] == pytest.approx(parks)
    assert sum(values(report, "buildings").values()) == pytest.approx(16)

    rule(matches[0], "void")
    rule(matches[1], "set-places", places=[3, 1, 1])
    report = read()
    assert (report["matches"], shares(report)) == (1, [0, 0.5, 0.5])
    assert report["scores"][0]["score"]["value"] == pytest.approx(mean(s["score"] for s in second))
    rule(matches[0], "restore")
    assert read()["scores"][0]["score"] == scores["score"]


def test_bots_are_kept_apart_and_hidden_matches_left_out(ada, bo):
    quick(ada, bo)
    quick(ada, bots=["easy", "easy"])
    quick(ada, Person("robot", is_bot=True))
    quick(ada, bo, private=True)
    quick(ada, bo, daily=True)
    assert read("link-city")["matches"] == 1
    report = read("link-city", board="bots")
    assert (report["matches"], report["seats"]) == (2, [])
    assert sum(values(report, "titles").values()) == 1
    assert read("link-city", board="bots", seat_count=3)["matches"] == 1
    assert ada.browser().get("/stats/link-city/?board=bots").text.count("2 public matches") == 1


def test_a_forfeit_wins_nothing_and_enters_no_mean(ada, bo):
    match = play_for_real(ada.open_table(bo, game="cities"))
    ada.post(f"matches/{match}/resign/")
    stayed = next(seat for seat in ada.detail(play_out(match))["seats"] if not seat["forfeit"])
    report, own = read("cities"), stayed["breakdown"]
    assert shares(report) == [seat == stayed["seat"] for seat in range(2)]
    assert report["scores"][0]["score"]["value"] == stayed["score"]
    assert values(report, "cards") == own["card_points"]
    assert values(report, "boards") == {own["board"]: stayed["score"]}
    assert sum(values(report, "objectives").values()) == sum(map(bool, own["objectives"]))
    assert "What a card is worth" in ada.browser().get("/stats/cities/").text


def test_a_long_history_is_counted_in_runs_and_once(
    ada, bo, monkeypatch, django_assert_num_queries
):
    matches = [quick(ada, bo) for _ in range(3)]
    monkeypatch.setattr(counting, "RUN", 1)
    monkeypatch.setattr(counting, "AT_A_READING", 1)
    assert ada.get("stats/link-city/").json()["catching_up"]
    late = counting._step(BOARDS["link-city"], 1)
    counting.catch_up(seconds=0)
    assert CountedMatch.objects.count() == 1
    rule(matches[2], "void")  # Before it was ever counted.
    counting.catch_up(seconds=60)
    with monkeypatch.context() as patch:  # A slow worker comes to store its first step.
        patch.setattr(counting, "_step", lambda *_: late)
        counting._store_step(BOARDS["link-city"])
    with django_assert_num_queries(2):
        report = Person().get("stats/link-city/").json()
    assert (report["matches"], report["catching_up"]) == (2, False)
    assert GameStatistics.objects.get().count == 1


def test_a_game_needs_no_figures_and_new_ones_are_counted_back(ada, bo, monkeypatch, caplog):
    bare = replace(BOARDS["link-city"], figures=(), categories=Categories("", {}, lambda _: {}))
    monkeypatch.setitem(BOARDS, "link-city", bare)
    match = quick(ada, bo)
    assert read("link-city")["figures"] == []
    assert ada.browser().get("/stats/link-city/").status_code == 200
    figures = [
        Figure("broken", "Broken", {"a": "A"}, lambda won: [("a", won["nothing"])]),
        Figure("debt", "Debt", {"a": "A"}, lambda won: [("a", -won["trees"] - 1), ("b", 1)]),
    ]
    monkeypatch.setitem(BOARDS, "link-city", replace(bare, figures=figures))
    report = read("link-city")
    assert (report["matches"], len(report["figures"])) == (1, 1)
    assert values(report, "debt") == {"a": -Seat.objects.filter(match=match)[0].score - 1}
    assert 'x="0.0%" y="3" width="100.0%"' in ada.browser().get("/stats/link-city/").text
    assert "The figure broken of link-city" in caplog.text
    caplog.clear()


@pytest.mark.parametrize("bad", ["board=robots", "seat_count=9", "seat_count=two"])
def test_a_bad_filter_is_named(stranger, bad):
    response = stranger.http.get(f"/api/v1/stats/cities/?{bad}")
    assert refusal(response) == (400, "invalid")
    assert response.json()["detail"].startswith(bad.partition("=")[0])
    assert stranger.http.get(f"/stats/cities/?{bad}").status_code == 400


def test_with_no_matches_or_no_such_game(stranger):
    assert [read("cities")[name] for name in ("matches", "seats", "figures")] == [0, [], []]
    assert "No such match" in stranger.http.get("/stats/cities/").text
    assert refusal(stranger.get("stats/chess/")) == (404, "not_found")
