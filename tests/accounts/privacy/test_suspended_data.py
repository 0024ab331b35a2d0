from datetime import timedelta

import pytest
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.core.management import CommandError

from accounts import tasks
from accounts.models import HeldName, Player
from accounts.moderation import bans
from games.models import Match, Seat
from games.moderation import seats
from tests.support.cast import EVERY_GAME, Person, play_out, refusal
from tests.support.entrance import PASSWORD, code_for, delete, download, sign_in, sign_up
from tests.support.rulings import command

DOWNLOAD, DELETE = "/accounts/data/download/", "/accounts/data/delete/"


def suspend(name, length=None):
    steward = Person("steward", is_staff=True).player
    bans.apply(steward, Player.objects.get(username=name), "suspend", "Insults.", length)


def test_their_data_is_open_to_them_and_nothing_else_is(ada):
    browser = ada.browser()
    suspend("ada")
    assert 'href="/accounts/data/"' in browser.get("/lobby/").text
    for page in (browser.get("/accounts/data/"), browser.get(DELETE)):
        assert (page.status_code, "alerts.js" in page.text) == (200, False)
    data = download(browser)
    assert (data["account"]["name"], data["sanctions"][0]["reason"]) == ("ada", "Insults.")
    for path in ("/accounts/inbox/", "/accounts/tokens/", "/accounts/password/set/", "/admin/"):
        assert browser.get(path).status_code == 403
    assert refusal(browser.get("/api/v1/me/matches/")) == (403, "suspended")


def test_signing_in_for_it_takes_every_step(db, client):
    player = Player.objects.create_user("ada", password=PASSWORD)
    TOTP.activate(player, secret := generate_totp_secret())
    suspend("ada")
    second_step = sign_in(client, "ada").url
    assert client.get(DOWNLOAD).url.startswith("/accounts/login/")
    sign_in(client, "ada")
    page = client.post(second_step, {"code": code_for(secret)}, follow=True)
    assert (page.status_code, "suspended for good" in page.text) == (403, True)
    assert download(client)["account"]["name"] == "ada"
    assert client.post(DELETE, {"password": "wrong", "for_good": 1}).status_code == 400
    assert client.post(DELETE, {"password": PASSWORD, "for_good": 1}).url == "/"
    assert client.get("/").status_code == 200
    assert Player.objects.get(pk=player.pk).deleted_at


def test_a_session_from_before_a_new_password_gets_nothing(ada):
    browser = ada.browser()
    ada.player.set_password(PASSWORD)
    ada.player.save()
    suspend("ada")
    assert browser.get(DOWNLOAD).url.startswith("/accounts/login/")


@pytest.mark.parametrize("length", [timedelta(days=1), None])
def test_the_name_stays_taken_for_as_long_as_the_suspension(db, client, later, length):
    leaver = Person("Alice")
    suspend("Alice", length)
    delete(leaver)
    tasks.prune()
    assert "alice" not in str(list(HeldName.objects.values())).lower()
    for name in ("Alice", "aLICE", "AIice"):
        assert "That name is taken" in sign_up(client, name).text
    with pytest.raises(CommandError, match="taken"):
        command("add_player", "Alice")
    later(timedelta(days=366))
    assert sign_up(client, "Alice").status_code == (302 if length else 200)
    tasks.prune()
    assert HeldName.objects.exists() == (length is None)


@EVERY_GAME
def test_their_matches_end_without_them(ada, bo, game):
    minded = ada.open_table(bo, game=game)
    ada.open_table(game=game, bots=["easy"])  # This one waits for her.
    suspend("ada")
    seats.settle_player(ada.player.pk)
    delete(ada)
    seats.settle_player(ada.player.pk)
    assert not Seat.objects.filter(player=ada.player, match__status="playing", stand_in=False)
    assert Match.objects.get(pk=play_out(minded)).status == "finished"
