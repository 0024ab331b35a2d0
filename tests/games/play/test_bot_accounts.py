import re

from django.urls import reverse

from tests.leaderboards.leagues.kit import league_of
from tests.support import events
from tests.support.cast import Person, play_out, refusal


def test_a_fresh_account_becomes_a_bot_and_is_rated_on_the_bots_board(ada, bo):
    assert ada.post("me/bot/").json()["bot_account"] is True
    play_out(ada.open_table(bo))
    assert ada.post("me/bot/").status_code == 200
    board = ada.get("leaderboards/two-cities/", board="bots", provisional="true").json()["results"]
    assert {row["player"]: row["bot_account"] for row in board} == {"ada": True, "bo": False}


def test_one_who_has_a_seat_stays_a_person(ada):
    table = ada.open_table(seats=2)
    assert refusal(ada.post("me/bot/")) == (409, "has_played")
    assert ada.browser().post("/accounts/bot/", {"for_good": "on"}).status_code == 409
    ada.post(f"matches/{table}/leave/")
    assert ada.post("me/bot/").status_code == 200


def test_the_page_asks_for_consent(ada):
    assert ada.browser().post("/accounts/bot/").status_code == 400
    assert ada.get("me/").json()["bot_account"] is False
    page = ada.browser().post("/accounts/bot/", {"for_good": "on"}, follow=True)
    assert "ada is a bot account" in page.text


def test_a_stranger_has_no_account(stranger):
    assert refusal(stranger.get("me/")) == (401, "not_authenticated")


def test_its_name_is_labelled_wherever_it_is_shown(ada, stranger):
    bot = Person("engine", is_bot=True)
    events.found(ada, 1, rounds=1)
    league_of(ada, 2)
    for competition in ("events/cup", "leagues/ladder"):
        bot.post(f"{competition}/join/")
    events.play_all(events.start(ada))
    ada.post("leagues/ladder/seasons/")
    bot.open_table(seats=3)
    lobby, profile = reverse("lobby"), ada.player.get_absolute_url().replace("ada", "p0")
    for path in (lobby, profile, "/events/cup/", "/leagues/ladder/"):
        page = stranger.browser().get(path, follow=True).text
        shown = re.sub(r'<span class="unseen">[^<]*|<(?!span class="badge")[^>]*>', "", page)
        assert set(re.findall(r'engine(\s*<span class="badge">bot)?', shown)) - {""}, path
        assert not re.search(r'engine(?!\s*<span class="badge">bot)', shown), path
