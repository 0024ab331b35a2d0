import re

import pytest

from accounts.authentication import tokens
from accounts.models import Token
from games.consumers import push
from tests.support.cast import refusal


@pytest.mark.parametrize("header", ["Bearer wrong", "Bearer", "Basic YWRhOnB3", "Bearer é"])
def test_a_bad_token_is_refused_even_where_none_is_needed(db, client, header):
    response = client.get("/api/v1/tables/", headers={"Authorization": header})
    assert refusal(response) == (401, "bad_token")


def test_the_token_of_a_closed_account_is_refused(ada):
    ada.player.is_active = False
    ada.player.save()
    assert refusal(ada.get("me/matches/")) == (401, "bad_token")


def test_a_cookie_alone_cannot_act(ada):
    browser = ada.browser(enforce_csrf_checks=True)
    body = {"game": "two-cities", "seats": 2}
    assert browser.get("/api/v1/me/matches/").status_code == 200
    assert refusal(browser.post("/api/v1/matches/", body, "application/json"))[0] == 403


def test_a_token_is_shown_once_and_stored_hashed(ada):
    browser, asked = ada.fresh_browser(), {"name": "<b>Mirror", "play": "on"}
    made = browser.post("/accounts/tokens/", asked)
    secret = re.search(r"plaza_[\w-]+", made.text)[0]
    assert "no-store" in made["Cache-Control"]
    assert tokens.recognise(f"Bearer {secret}").scopes == ["read", "play"]
    listed = browser.get("/accounts/tokens/").text
    assert "&lt;b&gt;Mirror" in listed
    assert secret not in listed + str(Token.objects.values()) + str(browser.cookies)
    assert browser.post("/accounts/tokens/", asked).status_code == 400


@pytest.mark.parametrize("name", ["", "\u200b", "a\0", "x" * 41])
def test_a_token_needs_a_name(ada, name):
    assert ada.fresh_browser().post("/accounts/tokens/", {"name": name}).status_code == 400


def test_tokens_are_limited_in_number(ada):
    for number in range(tokens.MOST - 1):
        tokens.issue(ada.player, str(number))
    assert (
        "Revoke one first" in ada.fresh_browser().post("/accounts/tokens/", {"name": "more"}).text
    )
    assert ada.player.tokens.count() == tokens.MOST


def test_only_its_owner_revokes_a_token(ada, bo):
    revoke = f"/accounts/tokens/{ada.player.tokens.get().pk}/revoke/"
    bo.browser().post(revoke)
    assert ada.browser().post(f"/accounts/tokens/{10**30}/revoke/").status_code == 302
    assert ada.get("me/").json()["player"] == "ada"
    ada.browser().post(revoke)
    assert refusal(ada.get("me/")) == (401, "bad_token")


def test_a_revocation_is_pushed_once_committed(
    ada, monkeypatch, django_capture_on_commit_callbacks
):
    pushed, number = [], ada.player.tokens.get().pk
    monkeypatch.setattr(push, "send", lambda *sent: pushed.append(sent))
    with django_capture_on_commit_callbacks(execute=True):
        ada.browser().post(f"/accounts/tokens/{number}/revoke/")
        assert pushed == []
    assert pushed == [(push.token_group(number), {"type": "token.revoked"})]


def test_a_token_cannot_make_another(ada):
    assert ada.http.post("/accounts/tokens/", {"name": "more"}).status_code == 302
    assert ada.player.tokens.count() == 1
