from datetime import timedelta

from django.utils import timezone

from games import tasks
from games.models import Deal, Match, Seat, Status
from leaderboards.daily.teams import rank_day
from tests.support.cast import Person, play_out, refusal
from tests.support.rulings import ruled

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


def standing(reader, ladder):
    rows = board(reader, "player", "percentile", "matches", board=ladder, provisional="true")
    return sorted(rows)


def test_a_team_that_resigned_ranks_last_and_moves_no_percentile(ada, bo, cy, later):
    team(10, ada, bots=["easy"])
    team(50, bo, bots=["easy"], resigns=bo)
    team(60, cy, bots=["easy"], resigns=cy)
    fields = "rank", "score", "percentile", "bot_finished", "forfeits"
    assert board(ada, *fields, day=timezone.now().date(), board="bots") == [
        (1, 10, 50, False, {}),
        (2, 50, 0, True, {"bo": "resigned"}),
        (2, 60, 0, True, {"cy": "resigned"}),
    ]
    page = ada.browser().get("/leaderboards/link-city/").text
    assert "bo resigned. The score does not count." in page
    later(DAY)
    tasks.sweep()
    assert standing(ada, "bots") == [("ada", 50, 1), ("bo", 0, 1), ("cy", 0, 1)]


def test_a_leaver_gets_0_on_their_own_board_and_the_teammate_no_result(ada, bo, later):
    team(30, ada, bo)
    later(DAY)
    team(30, ada, bo, resigns=bo)
    later(DAY)
    tasks.sweep()
    assert standing(ada, "players") == [("ada", 50, 1), ("bo", 25, 2)]
    assert standing(ada, "bots") == []


def test_a_try_left_unfinished_counts_0_whatever_is_played_later(ada, bo, cy, later):
    daily = {"game": "link-city", "daily": True}
    slow, dropped = ada.open_table(bots=["easy"], **daily), bo.open_table(cy, **daily)
    Person("di").open_table(seats=2, **daily)  # It never starts, so no try is spent.
    later(DAY)
    tasks.sweep()
    expected = [("ada", 0, 1)], [("bo", 0, 1), ("cy", 0, 1)]
    assert (standing(ada, "bots"), standing(ada, "players")) == expected
    bo.post(f"matches/{dropped}/resign/")
    play_out(slow)
    play_out(dropped)
    rank_day(Deal.objects.get())
    assert (standing(ada, "bots"), standing(ada, "players")) == expected


def test_a_try_that_nobody_came_to_counts_0(ada, bo, later):
    match = ada.open_table(bo, game="link-city", daily=True)
    Match.objects.filter(pk=match).update(status=Status.ABORTED)
    later(DAY)
    tasks.sweep()
    assert standing(ada, "players") == [("ada", 0, 1), ("bo", 0, 1)]


def test_staff_can_void_a_0(ada, bo, later):
    resigned = team(30, ada, bots=["easy"], resigns=ada)
    dropped = bo.open_table(game="link-city", daily=True, bots=["easy"])
    later(DAY)
    tasks.sweep()
    staff = Person("sam", is_staff=True)
    ruled(staff, dropped, "void")
    assert standing(ada, "bots") == [("ada", 0, 1)]
    ruled(staff, resigned, "void")
    ruled(staff, dropped, "restore")
    assert standing(ada, "bots") == [("bo", 0, 1)]


def test_the_page_starts_todays_deal_once(ada):
    browser = ada.browser()
    assert "runs on trust" in browser.get("/leaderboards/link-city/").text
    table = browser.post("/games/link-city/play/", {"daily": "on"})["Location"]
    assert table in browser.get("/leaderboards/link-city/").text
    assert browser.post("/games/link-city/play/", {"daily": "on"}).status_code == 409


def test_a_bad_day_is_refused(ada):
    assert refusal(ada.get("leaderboards/link-city/", day="soon")) == (400, "invalid")
    assert refusal(ada.get("leaderboards/cities/", friends="true")) == (400, "invalid")
    for day in ("soon", "0001-01-01", "9999-12-31"):
        assert ada.browser().get("/leaderboards/link-city/", {"day": day}).status_code == 400
