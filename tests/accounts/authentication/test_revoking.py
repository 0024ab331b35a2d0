"""Who may make a token or a webhook, and what ends one."""

import time

import pytest
from django.core.management import call_command
from django.test import Client

from accounts.authentication import tokens
from accounts.models import Token
from games.models.webhooks import Delivery, Hook
from tests.support.cast import Person, play_out, refusal
from tests.support.entrance import PASSWORD, link_in, sign_in
from tests.support.social import give_address

HOOK = {"url": "https://hooks.test/", "topics": ["match.finished"]}
NEW = {"password1": "four loud lanterns", "password2": "four loud lanterns"}


@pytest.fixture
def ada(db, settings):
    """With a webhook from her token, and one from the page. No worker runs, so none is called."""
    settings.WEBHOOK_NETWORKS = ["public"]
    ada = Person("ada", password=PASSWORD)
    assert ada.post("webhooks/", HOOK).status_code == 201
    ada.fresh_browser().post("/accounts/webhooks/", HOOK | {"url": "https://page.test/"})
    assert held(ada) == (1, 2)
    return ada


def held(person):
    return person.player.tokens.count(), person.player.hooks.count()


@pytest.mark.parametrize(
    ("page", "fields", "secret"),
    [
        ("tokens", {"name": "New"}, "plaza_"),
        ("webhooks", HOOK | {"url": "https://new.test/"}, "whsec_"),
    ],
)
def test_an_old_session_is_asked_for_the_password(ada, client, monkeypatch, page, fields, secret):
    sign_in(client, "ada")
    then = time.time() + 301
    monkeypatch.setattr(time, "time", lambda: then)
    asked = client.post(f"/accounts/{page}/", fields)
    client.post(asked.url, {"password": "wrong"})
    assert held(ada) == (1, 2)
    assert secret in client.post(asked.url, {"password": PASSWORD}).text
    assert sum(held(ada)) == 4


def test_a_cookie_on_the_api_needs_a_recent_sign_in_too(ada, client):
    old = ada.browser().post("/api/v1/webhooks/", HOOK, "application/json")
    assert refusal(old) == (403, "reauthentication_required")
    sign_in(client, "ada")
    assert client.post("/api/v1/webhooks/", HOOK, "application/json").status_code == 201


@pytest.mark.parametrize("by", ["owner", "staff"])
def test_a_webhook_ends_with_its_token(ada, bo, by):
    play_out(ada.open_table(bo, private=True))
    running, token = ada.open_table(bo, private=True), ada.player.tokens.get()
    if by == "owner":
        ada.browser().post(f"/accounts/tokens/{token.pk}/revoke/")
    else:
        admin = Person("steward", is_staff=True).browser()
        admin.post(f"/admin/accounts/token/{token.pk}/delete/", {"post": "yes"})
    play_out(running)
    assert Hook.objects.get().host == "page.test"
    assert list(Delivery.objects.values_list("hook", flat=True)) == [Hook.objects.get().pk] * 2


def test_a_reset_revokes_all_of_that_players(ada, bo, mailoutbox):
    give_address(ada)
    bo.post("webhooks/", HOOK)
    (client := Client()).post("/accounts/password/reset/", {"email": "ada@example.org"})
    form = client.get(link_in(mailoutbox[-1].body)).url
    assert held(ada) == (1, 2)
    client.post(form, NEW)
    assert (held(ada), held(bo)) == ((0, 0), (1, 1))
    assert refusal(ada.get("me/")) == (401, "bad_token")


@pytest.mark.parametrize(("more", "left"), [({}, (0, 0)), ({"keep_programs": "on"}, (1, 2))])
def test_so_does_a_change_unless_they_are_kept(ada, more, left):
    ada.browser().post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW, **more})
    assert held(ada) == left


def test_so_does_the_operators_reset_but_not_a_first_password(bo, monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt: PASSWORD)
    call_command("changepassword", "BO")
    assert tokens.recognise(f"Bearer {bo.token}").player.check_password(PASSWORD)
    assert "revoked" in call_command("changepassword", "bo")
    assert not Token.objects.exists()
