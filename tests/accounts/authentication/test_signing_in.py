import base64
import json
import re

import pytest
from allauth.mfa.models import Authenticator
from django.test import Client

from accounts.models import Player
from tests.support.entrance import PASSWORD, code_for, confirm, sign_in, sign_up, signed_in

SECOND_STEP = "/accounts/security/authenticate/"


@pytest.fixture
def guarded(db):
    """The secret of a member of staff's app, and their recovery codes."""
    sign_up(own := Client(), "ada")
    confirm(own)
    Player.objects.update(is_staff=True)
    secret = own.get("/accounts/security/totp/activate/").context["form"].secret
    shown = own.post("/accounts/security/totp/activate/", {"code": code_for(secret)}, follow=True)
    return secret, re.findall(r"<code>(\d+)</code>", shown.text)


def test_the_password_alone_opens_neither_the_site_nor_the_admin(guarded, client):
    at_admin = {"username": "ada", "password": PASSWORD}
    assert client.post("/admin/login/", at_admin).url.startswith("/accounts/login/")
    assert sign_in(client, "ada").url == SECOND_STEP
    client.post(SECOND_STEP, {"code": code_for(guarded[0], ahead=5)})
    assert not signed_in(client)
    assert client.get("/admin/").status_code == 302
    client.post(SECOND_STEP, {"code": code_for(guarded[0], ahead=1)})
    assert client.get("/admin/").status_code == 200


def test_a_recovery_code_works_once(guarded):
    assert len(guarded[1]) == 10
    for works in (True, False):
        sign_in(client := Client(), "ada")
        client.post(SECOND_STEP, {"code": guarded[1][0]})
        assert signed_in(client) is works


def test_a_new_secret_key_locks_nobody_out(guarded, settings):
    settings.SECRET_KEY = "another"
    for code in (code_for(guarded[0], ahead=1), guarded[1][0]):
        sign_in(client := Client(), "ada")
        client.post(SECOND_STEP, {"code": code})
        assert signed_in(client)


def test_codes_cannot_be_guessed_at_length(guarded, client):
    sign_in(client, "ada")
    for _ in range(5):
        client.post(SECOND_STEP, {"code": "wrong"})
    assert "Too many" in client.post(SECOND_STEP, {"code": guarded[1][0]}).text


def test_five_wrong_passwords_count_however_they_come(db, client):
    Player.objects.create_user("Ünï", password=PASSWORD)
    for n, name in enumerate(["Ünï", "üNÏ", "ÜNÏ", "ünï", "U\u0308nï"]):
        sign_in(client, name, "wrong", HTTP_HOST=f"localhost:{n + 1}", REMOTE_ADDR=f"192.0.2.{n}")
    assert "Too many" in sign_in(client, "Ünï").text
    assert not signed_in(client)


def test_a_stranger_cannot_lock_out_a_players_own_browser(db):
    sign_up(own := Client(), "ada")
    own.post("/accounts/logout/")
    sign_up(rival := Client(), "bo")
    rival.post("/accounts/logout/")
    for _ in range(5):
        sign_in(rival, "ada", "wrong")
    assert "Too many" in sign_in(rival, "ada").text
    sign_in(own, "ada")
    assert signed_in(own)


def test_the_key_that_was_scanned_outlasts_a_reload(db, client):
    sign_up(client, "ada")
    confirm(client)
    page = "/accounts/security/totp/activate/"
    scanned, reloaded = (client.get(page).context["form"].secret for _ in range(2))
    assert scanned == reloaded
    client.post(page, {"code": code_for(scanned)})
    assert Authenticator.objects.filter(type="totp").exists()
    client.post("/accounts/security/totp/deactivate/")
    assert client.get(page).context["form"].secret != scanned


def test_a_guests_match_moves_only_after_the_second_step(guarded, client):
    match, ada = client.post("/games/cities/play/").url, Player.objects.get(username="ada")
    sign_in(client, "ada")
    assert not ada.seats.exists()
    client.post(SECOND_STEP, {"code": guarded[1][0]})
    assert (ada.seats.count(), client.get(match).status_code) == (1, 200)


def test_a_flood_gets_a_page_of_ours(db, client, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login": "2/5m/ip"}
    last = [client.post("/accounts/login/") for _ in range(3)][-1]
    assert last.status_code == 429
    assert "Too many tries" in last.text


def assertion(handle):
    def coded(raw):
        return base64.urlsafe_b64encode(raw).decode()

    told = json.dumps({"type": "webauthn.get", "challenge": "AA", "origin": "http://localhost"})
    parts = {"clientDataJSON": told.encode(), "authenticatorData": bytes(37), "signature": b"x"}
    response = {key: coded(raw) for key, raw in (parts | {"userHandle": handle}).items()}
    return {"id": "AA", "rawId": "AA", "type": "public-key", "response": response}


@pytest.mark.parametrize(
    "sent", [[1], "x", 7, {"response": 1}, *map(assertion, (b"1", b"z" * 13, b"\0", b"\xff"))]
)
def test_nonsense_for_a_passkey_is_refused(ada, client, sent):
    sent = {"credential": json.dumps(sent)}
    client.get("/accounts/security/webauthn/login/", headers={"Accept": "application/json"})
    assert client.post("/accounts/security/webauthn/login/", sent).status_code < 500
    assert not signed_in(client)
    sign_up(own := Client(), "bo")
    confirm(own)
    own.get("/accounts/security/webauthn/add/")
    assert own.post("/accounts/security/webauthn/add/", sent).context["form"].errors


def test_an_address_by_number_points_to_localhost_for_passkeys(db, client):
    page = client.get("/accounts/login/", HTTP_HOST="127.0.0.1:8000").text
    assert 'href="http://localhost:8000/accounts/login/"' in page
    assert "Sign in with a passkey" not in page
    assert "Sign in with a passkey" in client.get("/accounts/login/", HTTP_HOST="localhost").text


def test_a_passkey_is_removed_only_after_the_password(db, client):
    sign_up(client, "ada")
    key = Authenticator.objects.create(
        user=Player.objects.get(), type="webauthn", data={"name": "Phone"}
    )
    page = f"/accounts/security/webauthn/keys/{key.pk}/remove/"
    assert "Is it you?" in client.post(page, follow=True).text
    assert Authenticator.objects.exists()
    confirm(client)
    assert "“Phone” will no longer" in client.get(page).text
    client.post(page)
    assert not Authenticator.objects.exists()
