from datetime import timedelta

import pytest
from django.test import Client

from accounts import tasks
from accounts.authentication import guests
from accounts.lib.errors import RequestError
from accounts.models import Player
from games.chat import match_chat
from games.models import Match
from tests.support.cast import EVERY_GAME, Person, play_out, refusal
from tests.support.entrance import PASSWORD, sign_in, sign_up, signed_in
from tests.support.organising import found
from tests.support.rulings import command, ruled


def arrive(game="link-city", door="play"):
    """A stranger's first click: their browser, and the match that it leads to."""
    address = (browser := Client()).post(f"/games/{game}/{door}/").url
    return browser, Match.objects.get(pk=address.split("/")[2])


def api(browser, path, **body):
    return browser.post(f"/api/v1/{path}", body, content_type="application/json")


@EVERY_GAME
@pytest.mark.parametrize("door", ["play", "learn"])
def test_one_click_seats_a_guest_in_private(db, stranger, game, door):
    browser, match = arrive(game, door)
    assert (match.status, match.private, match.rated) == ("playing", True, False)
    assert browser.get(f"/api/v1/matches/{match.id}/view/").json()["seat"] is not None
    guest = Player.objects.get(is_guest=True)
    assert browser.get(guest.get_absolute_url()).status_code == 200
    assert Client().get(guest.get_absolute_url()).status_code == 404
    assert stranger.get("players/").json()["results"] == []


def test_signing_up_keeps_the_matches(db):
    browser, match = arrive()
    play_out(match.id)
    running = browser.post("/games/cities/play/").url
    assert "username" in sign_up(browser, "Guest 1").context["form"].errors
    assert sign_up(browser, "ada", email="ada@plaza.test").status_code == 302
    assert list(Player.objects.values_list("username", "is_guest")) == [("ada", False)]
    sign_in(later := Client(), "ada")
    assert later.get(running).status_code == 200
    assert match.id in later.get("/players/ada/").text
    assert later.get("/accounts/tokens/").status_code == 200


def test_a_guest_can_sign_in_as_somebody_else(db):
    Player.objects.create_user("ada", password=PASSWORD)
    browser, _ = arrive()
    sign_in(browser, "ada", "wrong")
    assert browser.get("/api/v1/me/").json()["player"].startswith("Guest")
    sign_in(browser, "ada")
    assert browser.get("/api/v1/me/").json()["player"] == "ada"


@EVERY_GAME
def test_signing_in_keeps_the_matches(db, game):
    ada = Person("ada", password=PASSWORD)
    browser, finished = arrive(game)
    play_out(finished.id)
    running = browser.post(f"/games/{game}/play/").url.split("/")[2]
    api(browser, f"matches/{finished.id}/chat/", text="Good game")
    before = browser.get(f"/api/v1/matches/{running}/view/").json()
    sign_in(browser, "ada")
    after = ada.view(running)
    assert [after[key] for key in ("seat", "view")] == [before["seat"], before["view"]]
    assert ada.get(f"matches/{finished.id}/chat/").json()["results"][-1]["player"] == "ada"
    assert not Player.objects.get(is_guest=True).seats.exists()
    assert ada.detail(play_out(running))["status"] == "finished"
    command("verify_matches")


def test_a_guest_meets_no_people_through_the_api(ada):
    browser, own = arrive()
    table = ada.open_table(seats=2)
    found(ada)
    shut = {
        "matches/": {"game": "two-cities", "seats": 3, "bots": ["easy"]},
        f"matches/{table}/join/": {},
        f"matches/{table}/chat/": {"text": "Hello"},
        "events/cup/join/": {},
        "leagues/": {"slug": "l", "name": "L", "game": "cities", "seats": 2, "group_size": 4},
        "me/bot/": {},
    }
    for path, sent in shut.items():
        assert refusal(api(browser, path, **sent)) == (403, "guest"), path
    daily = api(browser, "matches/", game="link-city", seats=2, daily=True)
    assert refusal(daily) == (403, "guest")
    asked = api(browser, "matches/", game="cities", seats=2, bots=["strong"], rated=True)
    assert asked.json()["rated"] is False
    assert api(browser, f"matches/{own.id}/resign/").status_code == 200


def test_nor_on_a_socket(ada):
    arrive()
    with pytest.raises(RequestError, match="Sign up"):  # What the socket's `chat` message calls.
        match_chat.say(ada.open_table(seats=2), Player.objects.get(is_guest=True), "Hello")


def test_pages_that_are_shut_lead_to_sign_up(ada):
    browser, _ = arrive()
    table = ada.open_table(seats=2)
    pages = ["tokens/", "webhooks/", "bot/", "email/", "password/set/", "security/totp/activate/"]
    answers = [browser.get(f"/accounts/{page}") for page in pages]
    forms = [f"/matches/{table}/join/", "/games/cities/new/", "/accounts/tokens/", "/events/new/"]
    answers += [browser.post(form) for form in forms]
    assert {answer.url.partition("?")[0] for answer in answers} == {"/accounts/signup/"}
    assert Match.objects.count() == 2


def test_no_guest_is_made_for_nothing(db, client):
    assert client.get("/games/cities/play/").url == "/"
    assert client.post("/games/cities/play/", {"level": "godlike"}).status_code == 400
    assert not Player.objects.exists()


def test_one_address_makes_only_so_many(db):
    guests.NEW_GUESTS.spend("127.0.0.1", guests.NEW_GUESTS.count - 1)
    browser, _ = arrive()
    assert Client().post("/games/cities/play/").status_code == 429
    assert Client(REMOTE_ADDR="192.0.2.1").post("/games/cities/play/").status_code == 302
    assert browser.post("/games/cities/play/").status_code == 302


def test_only_those_who_stay_away_are_pruned(ada, later):
    (_, lost), (_, judged), (faithful, kept) = arrive(), arrive(), arrive()
    play_out(lost.id)
    ruled(Person("steward", is_staff=True), judged.id, "void")
    later(timedelta(days=10))
    faithful.get("/")
    later(timedelta(days=6))
    tasks.prune()
    assert set(Match.objects.all()) == {judged, kept}
    assert signed_in(faithful)
    assert Player.objects.filter(is_guest=True).count() == 1
    assert judged.seats.exclude(player=None).get().name.startswith("Former player")
    command("verify_matches")
