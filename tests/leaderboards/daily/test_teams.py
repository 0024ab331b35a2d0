from datetime import timedelta

from django.utils import timezone

from games import tasks
from games.models import Seat
from tests.support.cast import Person, play_out, refusal

DAY = timedelta(days=1)


def team(trees, host, *guests, resigns=None, **more):
    match = host.open_table(*guests, game="link-city", daily=True, **more)
    if resigns:
        resigns.post(f"matches/{match}/resign/")
    Seat.objects.filter(match=play_out(match)).update(score=trees)
    return match


def board(reader, *fields, **query):
    rows = reader.get("leaderboards/link-city/", **query).json()["results"]
    return [tuple(row[field] for field in fields) for row in rows]


def test_a_day_ranks_teams_of_people_apart_from_those_with_bots(ada, bo, cy):
    others = [Person(f"p{n}") for n in range(6)]
    team(20, ada, bo)
    for trees, pair in ((30, others[:2]), (20, others[2:4]), (10, others[4:])):
        team(trees, *pair)
    team(50, cy, bots=["easy"])
    today = timezone.now().date()
    ranked = board(ada, "rank", "score", "percentile", day=today)
    assert ranked == [(1, 30, 87.5), (2, 20, 50), (2, 20, 50), (4, 10, 12.5)]
    assert board(ada, "score", "match", day=today, board="bots") == [(50, None)]
    assert board(ada, "score", day=today - DAY) == []


def test_the_standing_is_the_mean_over_days_that_have_ended(ada, bo, later):
    for hers, his in [(30, 20), (25, 25), (5, 50)]:
        later(DAY)
        tasks.sweep()
        team(hers, ada, bots=["easy"])
        team(his, bo, bots=["easy"])
    rows = board(ada, "rank", "player", "percentile", "matches", board="bots", provisional="true")
    assert rows == [(1, "ada", 62.5, 2), (2, "bo", 37.5, 2)]
    assert board(ada, "player", board="bots") == []
    assert "<strong>63?" in ada.browser().get("/leaderboards/link-city/").text


def test_resigning_counts_for_nothing_and_ending_late_does_not_count(ada, bo, cy, later):
    team(30, ada, bo, resigns=bo)
    slow = cy.open_table(game="link-city", daily=True, bots=["easy"])
    later(DAY)
    play_out(slow)
    tasks.sweep()
    rows = board(ada, "player", "percentile", board="bots", provisional="true")
    assert rows == [("ada", 50), ("bo", 0)]


def test_the_page_starts_todays_deal_once(ada):
    browser = ada.browser()
    assert "runs on trust" in browser.get("/leaderboards/link-city/").text
    table = browser.post("/games/link-city/play/", {"daily": "on"})["Location"]
    assert table in browser.get("/leaderboards/link-city/").text
    assert browser.post("/games/link-city/play/", {"daily": "on"}).status_code == 409


def test_a_bad_day_is_refused(ada):
    assert refusal(ada.get("leaderboards/link-city/", day="soon")) == (400, "invalid")
    assert refusal(ada.get("leaderboards/cities/", day="2026-01-01")) == (400, "invalid")
    for day in ("soon", "0001-01-01", "9999-12-31"):
        assert ada.browser().get("/leaderboards/link-city/", {"day": day}).status_code == 400
