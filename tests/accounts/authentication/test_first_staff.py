from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from threading import Barrier
from types import SimpleNamespace

import pytest
from django.core import signing
from django.core.management import call_command
from django.db import connection
from django.test import Client

from accounts.authentication import first_staff
from accounts.lib.errors import RequestError
from accounts.models import Player
from config.management.commands.serve import _welcome

FIELDS = {"username": "mayor", "password": "a long password"}


@pytest.fixture
def link(db):
    return first_staff.new_path()


def staff():
    return list(Player.objects.filter(is_staff=True).values_list("username", "is_superuser"))


def test_the_link_makes_one_superuser_and_signs_them_in(link, client, settings):
    settings.SIGN_UP = "closed"
    another_servers = first_staff.new_path()
    assert client.get(another_servers).status_code == 200
    assert client.post(link, FIELDS).url == "/staff/"
    assert client.get("/staff/").status_code == 200
    assert Player.objects.get().check_password(FIELDS["password"])
    for each in (link, another_servers):
        assert Client().post(each, FIELDS | {"username": "second"}).status_code == 404
    assert (staff(), first_staff.new_path()) == ([("mayor", True)], None)


@pytest.mark.parametrize(
    "wrong", [{"username": "ADA"}, {"username": "a b"}, {"password": "password"}, {"password": ""}]
)
def test_a_mistake_does_not_use_it_up(link, client, ada, wrong):
    assert client.post(link, FIELDS | wrong).context["form"].errors.keys() == wrong.keys()
    assert client.post(link, FIELDS).status_code == 302


def test_whoever_signed_up_first_keeps_their_account(link, ada):
    browser = ada.browser()
    assert "Make my account staff" in browser.get(link).text
    assert staff() == []
    assert browser.post(link).url == "/staff/"
    assert staff() == [("ada", True)]


def test_a_guest_gets_a_new_account(link, client):
    client.post("/games/cities/play/")
    assert Player.objects.get().is_guest
    assert client.post(link, FIELDS).url == "/staff/"
    assert staff() == [("mayor", True)]


def test_it_needs_the_whole_key_the_secret_key_and_to_be_fresh(link, client, settings, monkeypatch):
    assert client.post(f"{link[:-2]}/", FIELDS).status_code == 404
    usual, settings.SECRET_KEY = settings.SECRET_KEY, "known to one who has only the database"
    forged, settings.SECRET_KEY = first_staff.new_path(), usual
    assert client.post(forged, FIELDS).status_code == 404
    tomorrow = signing.time.time() + first_staff.LIFETIME.total_seconds() + 2
    monkeypatch.setattr(signing, "time", SimpleNamespace(time=lambda: tomorrow))
    assert client.post(link, FIELDS).status_code == 404
    assert staff() == []


def test_it_is_dead_beside_any_staff(link, client):
    Player.objects.create_user("steward", is_staff=True)
    assert client.post(link, FIELDS).status_code == 404


def test_a_site_that_loses_its_staff_gets_a_new_link_and_the_old_stays_dead(link, client):
    call_command("add_player", "steward", staff=True, stdout=StringIO())
    Player.objects.update(is_active=False)
    fresh = first_staff.new_path()
    assert (client.get(link).status_code, client.get(fresh).status_code) == (404, 200)


def test_of_several_at_once_one_succeeds(transactional_db):
    key, together = first_staff.new_path().split("/")[-2], Barrier(4)

    def claim(name):
        together.wait()
        try:
            first_staff.appoint(key, Player(username=name))
        except RequestError:
            return None
        finally:
            connection.close()
        return name

    with ThreadPoolExecutor(4) as pool:
        (winner,) = filter(None, pool.map(claim, ["ann", "ben", "cat", "dan"]))
    assert [player.username for player in Player.objects.all()] == [winner]


def test_the_console_gives_an_address_that_can_be_opened(db, settings):
    assert _welcome("0.0.0.0", 81)[-1].startswith("http://127.0.0.1:81/staff/first/")
    settings.SITE_URL = "https://plaza.example"
    assert _welcome("127.0.0.1", 81)[-1].startswith("https://plaza.example/staff/first/")
    Player.objects.create_user("steward", is_staff=True)
    assert _welcome("127.0.0.1", 81) == []
