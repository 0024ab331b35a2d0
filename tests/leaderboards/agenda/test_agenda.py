import re
from datetime import datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags
from icalendar import Calendar

from accounts.authentication import tokens
from accounts.models import PendingMail
from accounts.notifications import wording
from games import tasks
from games.clocks import holidays, reminders
from games.clocks.pace import Clock
from games.models import Match
from games.play import writer
from leaderboards.competitions import absences, entries, founding, stages
from leaderboards.console import timing
from leaderboards.files import private_calendar
from tests.leaderboards.leagues import kit
from tests.support.cast import play_out, refusal
from tests.support.social import give_address, inbox_of

HOUR = 3600


@pytest.fixture(autouse=True)
def still_clock(later):
    later(timedelta())


def season_of(ada, others=2, hours=6, **terms):
    """A season that is shorter than its bank of two days."""
    league = kit.league_of(ada, others, clock=Clock(48 * HOUR), stage_minutes=hours * 60, **terms)
    entries.join(league, ada.player, "")
    return stages.start_next(league)


def listed(person):
    return {match["id"]: match for match in person.get("me/matches/").json()["results"]}


def hours_to(moment):
    return moment and round((datetime.fromisoformat(moment) - timezone.now()) / timedelta(hours=1))


def words(person, path):
    return " ".join(strip_tags(person.browser().get(path).text).split())


def test_the_earlier_of_clock_and_season_orders_every_list(ada, bo):
    ada.player.time_zone = "Asia/Tokyo"
    ada.player.save()
    soon, late = (ada.open_table(bo, clock={"bank": hours * HOUR}) for hours in (12, 24))
    untimed = ada.open_table(bo, rated=False)
    season = season_of(ada)
    fixtures, found = kit.matches(season), listed(ada)
    due = [hours_to(found[match]["due_at"]) for match in (fixtures[0], soon, late, untimed)]
    assert due == [6, 12, 24, None]
    assert found[fixtures[0]]["competition"] == {
        "kind": "league",
        "slug": "ladder",
        "name": "Ladder",
    }
    assert found[soon]["competition"] is None

    browser = ada.browser()
    for path in ("/", "/turn/"):
        assert re.findall(r'id="table-(\w+)"', browser.get(path).text)[-3:] == [soon, late, untimed]
    assert browser.get("/turn/next/").url.split("/")[2] in fixtures
    in_tokyo = (season.deadline + timedelta(hours=9)).strftime("%H:%M JST")
    assert re.search(rf"Ladder 6 h left With p\d, p\d Move by [^,]+, {in_tokyo}", words(ada, "/"))
    assert re.search(
        f"Ladder, season 1 Move by [^,]+, {in_tokyo}", words(ada, f"/matches/{fixtures[0]}/")
    )
    ada.move(fixtures[0])
    assert listed(ada)[fixtures[0]]["due_at"] is None
    assert "season 1 Ends" in words(ada, f"/matches/{fixtures[0]}/due/")


def test_a_holiday_puts_off_the_clock_alone_and_a_pause_both(ada, bo, later):
    friendly = ada.open_table(bo, clock={"bank": 24 * HOUR})
    season = season_of(ada, hours=60)
    both = friendly, kit.matches(season)[0]

    def due():
        return [hours_to(listed(ada)[match]["due_at"]) for match in both]

    assert due() == [24, 48]
    holidays.begin(ada.player, 2)
    assert due() == [72, 60]
    timing.pause(season.competition)
    later(timedelta(hours=5))
    assert due() == [67, None]
    timing.resume(season.competition)
    assert due() == [67, 60]


def test_reminders_count_down_to_the_end_of_a_short_season(ada, later):
    give_address(ada)
    count = len(kit.matches(season_of(ada)))
    later(timedelta(minutes=6))
    tasks.remind()
    turns = wording.worded(list(PendingMail.objects.filter(player=ada.player, kind="turn")))
    assert set(turns) == {"It is your turn in Between Two Cities (Ladder), with about 5 h left."}
    low = "Your time is running low in Between Two Cities (Ladder): 53 min left."
    for minutes, expected in ((4 * 60, 0), (60, count), (20, count)):
        later(timedelta(minutes=minutes))
        tasks.remind()
        assert [each for each in inbox_of(ada) if "low" in each] == [low] * expected


def test_a_holiday_hears_once_that_the_season_is_ending(ada, bo, later):
    give_address(ada)
    ada.open_table(bo, clock={"bank": 24 * HOUR})
    count = len(kit.matches(season_of(ada)))
    holidays.begin(ada.player, 7)
    low = "Your time is running low in Between Two Cities (Ladder): 53 min left."
    for minutes, expected in ((4 * 60 + 6, 0), (60, count), (20, count)):
        later(timedelta(minutes=minutes))
        tasks.remind()
        assert [each for each in inbox_of(ada) if "low" in each] == [low] * expected
    reminders.drop_outdated_mail(ada.player.pk)
    assert PendingMail.objects.filter(player=ada.player, kind="clock").count() == count


def test_rank_points_and_the_way_up_follow_the_standings(ada, bo):
    league = kit.league_of(ada, 7, group_size=4)
    entries.join(league, ada.player, "")

    def own(person):
        (row,) = person.get("me/competitions/").json()["results"]
        return row

    assert (own(ada)["rank"], own(ada)["deadline"]) == (None, None)
    season = stages.start_next(league)
    assert "No results yet" in words(ada, "/")
    for match in kit.matches(season):
        kit.decide(match)
    lower = ada.get("leagues/ladder/seasons/1/").json()["divisions"][1]["standings"]
    assert lower[0]["player"] == "ada"
    assert [own(ada)[key] for key in ("rank", "points", "climb")] == [1, lower[0]["points"], 1]
    assert re.search(r"Ladder Rank 1 of 4 · \d+ points ▲ going up Division 2", words(ada, "/"))
    assert re.search("Division 2 .* 1 ada you", words(ada, "/leagues/ladder/"))
    bo.post("leagues/ladder/join/")
    assert own(bo)["rank"] is None
    assert "You play from the next season." in words(bo, "/")
    absences.declare(league, bo.player)
    assert "Ladder You miss season 2" in words(bo, "/")
    assert b"season 2" in private_calendar.feed(ada.player, "")
    assert b"season 2" not in private_calendar.feed(bo.player, "")
    bo.post("leagues/ladder/leave/")
    assert bo.get("me/competitions/").json() == {"results": [], "next": None}


def test_the_home_page_takes_as_many_queries_for_50_matches_in_4_leagues_as_for_few(ada, bo):
    browser = ada.browser()

    def queries():
        browser.get("/")  # Standings are worked out once for each change.
        with CaptureQueriesContext(connection) as made:
            page = browser.get("/")
        return len(made), page.text.count('id="table-')

    season_of(ada)
    few, _shown = queries()
    for slug in "abc":
        season_of(ada, slug=slug)
    for _ in range(50 - len(listed(ada))):
        ada.open_table(bo, clock={"bank": 24 * HOUR})
    assert queries() == (few, 50)


def test_an_ending_says_what_it_did_to_the_standings_as_they_were(ada):
    first, second, *_rest = kit.matches(season_of(ada, others=1, seats=2))
    rival = Match.objects.get(pk=first).seats.exclude(player=ada.player).get().player
    for match, leaver in ((first, ada.player), (second, rival)):
        play_out(match, moves=20 if leaver == rival else 14, score=False)
        writer.resign(match, leaver)
        play_out(match)
    assert "You earned 1 point. That put you at rank 2." in words(
        ada, f"/matches/{first}/standings/"
    )
    assert re.search(
        "You earned 3 points. You rose from rank 2 to 1",
        words(ada, f"/matches/{second}/standings/"),
    )


def test_a_sealed_result_shows_in_no_standing_until_its_deal_is_over(ada, bo, cy, stranger):
    terms = {"name": "Twins", "game": "two-cities", "seats": 2, "format": "same-deal", "rounds": 1}
    event = founding.found_event(ada.player, slug="twins", **terms)
    for name in ("ada", "bo", "cy", "di"):
        kit.enter(event, name)
    tables = kit.matches(stage := stages.start_next(event))
    (own,) = listed(ada)
    path = f"/matches/{play_out(own)}/standings/"
    assert "once every table has played the deal" in words(ada, path)
    assert stranger.browser().get(path).status_code == 403
    assert ada.get("me/competitions/").json()["results"][0]["points"] == 0
    play_out(next(match for match in tables if match != own), seed=1)
    writer.unseal(stage.deals.get().pk)
    stages.end_if_played(event)
    (row,) = ada.get("me/competitions/").json()["results"]
    assert (row["status"], row["points"] > 0) == ("finished", True)
    assert re.search(
        rf"earned {row['points']:g} points?\. That put you at rank {row['rank']}", words(ada, path)
    )


def test_one_private_calendar_has_every_competition_and_each_move_until_it_is_reset(ada, stranger):
    short, long = season_of(ada), season_of(ada, hours=100, slug="long", name="Long")
    kit.league_of(ada, 3, slug="other", name="Other", starts_at=timezone.now() + timedelta(days=1))
    browser = ada.browser()

    def address():
        return browser.get("/accounts/calendar/").context["address"]

    def events():
        found = Calendar.from_ical(stranger.http.get(address()).content).walk("VEVENT")
        assert len({each["uid"] for each in found}) == len(found)
        return {each["uid"].removesuffix("@plaza"): each for each in found}

    def moves(match):
        return [each for uid, each in events().items() if re.match(f"{match}.*due", uid)]

    assert {each["summary"].split(",")[0] for each in events().values()} == {
        *("Ladder", "Long", "Move due in Ladder", "Move due in Long")
    }
    for season in (short, long):
        (move,) = moves(match := kit.matches(season)[0])
        due = datetime.fromisoformat(listed(ada)[match]["due_at"])
        assert timedelta() <= due - move.start < timedelta(minutes=1)
    ada.move(match)
    assert moves(match) == []
    for stop in (
        lambda: browser.post("/accounts/calendar/"),
        lambda: tokens.revoke_all(ada.player),
    ):
        old = address()
        stop()
        assert stranger.http.get(old).status_code == 404
        assert match in events()
    english = stranger.http.get(address()).text
    browser.post("/accounts/language/", {"language": "fr"})
    assert "Ladder, season 1" in english.replace("\\", "")
    assert "Ladder, saison 1" in stranger.http.get(address()).text.replace("\\", "")


def test_a_filter_that_is_not_known_is_refused(ada):
    assert refusal(ada.get("me/competitions/", kind="league")) == (400, "invalid")
