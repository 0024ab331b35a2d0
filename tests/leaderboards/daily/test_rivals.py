"""The daily deal of a game that is not co-operative."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.core.cache import caches
from django.core.cache.backends import locmem
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from games import tasks
from games.models import Match, Seat
from games.play import writer
from tests.support.cast import RATED_GAMES, Person, play_out, refusal
from tests.support.social import befriend

DAY = timedelta(days=1)


def begin(person, game="two-cities"):
    return person.post("matches/", game=game, daily=True).json()["id"]


def scored(match, score):
    """As if it had been played out."""
    Match.objects.filter(pk=match).update(
        status="finished", finished_at=timezone.now(), due_at=None
    )
    Seat.objects.filter(match=match).update(score=99, place=1)
    Seat.objects.filter(match=match, bot="").update(score=score, place=2)
    return match


def board(reader, day, **query):
    rows = reader.get("leaderboards/two-cities/", day=day, **query).json()["results"]
    return [(row["rank"], *row["players"], row["score"]) for row in rows]


@RATED_GAMES
def test_everyone_gets_the_same_table_and_one_unrated_try(ada, bo, game):
    hers, his = begin(ada, game), begin(bo, game)
    assert ada.view(hers)["view"] == bo.view(his)["view"]
    one, other = ada.detail(hers), bo.detail(his)
    assert [seat["bot"] for seat in one["seats"]] == [seat["bot"] for seat in other["seats"]]
    assert (one["status"], one["sealed"], one["rated"]) == ("playing", True, False)
    assert refusal(ada.post("matches/", game=game, daily=True)) == (409, "already_tried")


@pytest.mark.parametrize("more", [{"seats": 2}, {"bots": ["easy"] * 3}, {"hints": True}])
def test_nobody_chooses_an_easier_table(ada, more):
    assert refusal(ada.post("matches/", game="two-cities", daily=True, **more)) == (400, "invalid")


def test_any_other_table_still_needs_its_seats(ada):
    assert "seats" in ada.post("matches/", game="cities").json()["detail"]


def test_those_who_resign_or_leave_rank_below_all_who_finish(ada, bo, cy, later):
    day = timezone.now().date()
    scored(begin(ada), 5), begin(bo)
    cy.post(f"matches/{(resigned := begin(cy))}/resign/")
    scored(resigned, 70)
    assert board(ada, day) == [(1, "ada", 5), (2, "cy", 70)]
    Match.objects.update(sealed=False)  # They were never played, so there is nothing to publish.
    later(DAY)
    tasks.sweep()
    assert board(ada, day) == [(1, "ada", 5), (2, "cy", 70), (2, "bo", 0)]


def test_friends_are_ranked_among_themselves(ada, bo, cy, stranger):
    day = timezone.now().date()
    befriend(ada, bo)
    for person, score in ((ada, 40), (bo, 50), (cy, 60)):
        scored(begin(person), score)
    assert board(ada, day, friends="true") == [(1, "bo", 50), (2, "ada", 40)]
    page = ada.browser().get("/daily/two-cities/", {"friends": "true"}).text
    assert ("3 of 3" in page, "<strong>50<" in page, "<strong>60<" in page) == (True, True, False)
    assert stranger.get("leaderboards/two-cities/", day=day, friends="true").status_code == 400


def test_a_streak_lasts_until_a_day_is_missed_or_given_up(ada, later):
    def streak():
        return ada.get("leaderboards/two-cities/", day=timezone.now().date()).json()["streak"]

    seen = []
    for what in ("play", "play", "miss", "play", "resign", "miss"):
        later(DAY)
        before = streak()
        if what != "miss":
            match = begin(ada)
            if what == "resign":
                ada.post(f"matches/{match}/resign/")
            scored(match, 40)
        seen.append((before, streak()))
    assert seen == [(0, 1), (1, 2), (2, 2), (0, 1), (1, 1), (0, 0)]


def test_a_day_that_was_missed_has_no_streak_once_it_is_over(ada, later):
    played = timezone.now().date()
    scored(begin(ada), 40)
    later(2 * DAY)
    days = [ada.get("leaderboards/two-cities/", day=played + n * DAY).json() for n in range(3)]
    assert [day["streak"] for day in days] == [1, 0, 0]


def test_a_guest_plays_unlisted_and_signing_in_gives_no_second_result(ada, later):
    day, browser = timezone.now().date(), Client()
    scored(begin(ada), 40)
    match = browser.post("/games/two-cities/play/", {"daily": "on"}).url.split("/")[2]
    scored(match, 50)
    page = browser.get("/daily/two-cities/").text
    assert ("Would rank" in page, "1 of 2" in page) == (True, True)
    assert f"the deal of {day}\nScore 50 · 2nd at a table of 4\nhttp://testserver/daily/" in page
    writer.hand_over(match, Player.objects.get(is_guest=True), ada.player)
    assert "Score 40" in ada.browser().get("/daily/two-cities/").text
    Match.objects.update(sealed=False)  # They were never played, so there is nothing to publish.
    later(DAY)
    tasks.sweep()
    assert board(ada, day) == [(1, "ada", 40)]
    assert ada.player.daily_results.count() == 1


@pytest.mark.sqlite_only
@RATED_GAMES
def test_nothing_of_the_deal_is_out_before_midnight_and_the_best_are_shown_after(ada, game, later):
    day, outsider = timezone.now().date(), Person("bo")
    match = play_out(begin(ada, game))
    seed = Match.objects.get().seed
    for reader in (ada, outsider):
        for route in ("replay/", "replay/views/", "states/1/", "decisions/", "analysis/"):
            assert refusal(reader.get(f"matches/{match}/{route}")) == (403, "sealed")
        for route in (f"matches/{match}/", "matches/", "me/matches/", f"stats/{game}/"):
            assert seed not in reader.get(route).text
        page = reader.browser().get(f"/daily/{game}/").text
        assert (seed in page, 'class="built"' in page) == (False, False)
    assert match not in page
    assert outsider.get(f"stats/{game}/", board="bots").json()["matches"] == 0
    later(DAY)
    tasks.sweep()
    page = outsider.browser().get(f"/daily/{game}/", {"day": day}).text
    assert ('class="built"' in page, f"/matches/{match}/replay/" in page) == (True, True)


def test_a_busy_day_loads_only_the_tries_that_it_shows(ada, bo, cy, monkeypatch):
    monkeypatch.setattr("leaderboards.daily.teams.KEPT_FROM", 1)
    monkeypatch.setattr("leaderboards.daily.teams.caches", {"standings": caches["pages"]})
    monkeypatch.setattr("leaderboards.views.daily.SHOWN_TEAMS", 1)
    monkeypatch.setattr(locmem, "time", SimpleNamespace(time=lambda: 0))  # Nothing expires.
    scored(begin(bo), 60)
    scored(begin(cy), 40)
    day, loaded = timezone.now().date(), []
    assert board(ada, day) == [(1, "bo", 60), (2, "cy", 40)]
    scored(begin(ada), 50)
    assert len(board(ada, day)) == 2
    assert board(ada, day, friends="true") == [(1, "ada", 50)]
    read = Match.from_db
    monkeypatch.setattr(Match, "from_db", lambda *row: loaded.append(row) or read(*row))
    assert "2 of 3" in ada.browser().get("/daily/two-cities/").text
    assert len(loaded) == 2
