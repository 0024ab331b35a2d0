"""Signing in through a provider. Discord and Google are stood in for, with no network."""

import json
import re
import time
from datetime import timedelta
from importlib import import_module
from urllib.parse import parse_qsl, urlsplit

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from allauth.socialaccount.models import SocialAccount
from allauth.socialaccount.providers import registry
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.test import Client

from accounts.authentication import sign_up, tokens
from accounts.authentication.providers import calls, handshake, openid
from accounts.lib import http_client
from accounts.models import Player, SignUpInvitation
from accounts.moderation import bans
from accounts.views import providers as views
from config import environment
from tests.support.cast import Person
from tests.support.entrance import (
    PASSWORD,
    code_for,
    confirm,
    download,
    holding,
    link_in,
    signed_in,
)
from tests.support.openid_provider import (
    CLIENT_ID,
    CLIENT_SECRET,
    DISCOVERY,
    OpenIDProvider,
    reply,
)

OIDC = {"provider": "openid_connect"}


@pytest.fixture
def configure(settings, monkeypatch):
    """As a start with those variables would, which also installs the providers' apps."""

    def configure(**env):
        for name, value in env.items():
            monkeypatch.setenv(name, value)
        settings.SOCIALACCOUNT_PROVIDERS = environment.providers()
        for kind in settings.SOCIALACCOUNT_PROVIDERS:
            (own,) = import_module(
                f"allauth.socialaccount.providers.{kind}.provider"
            ).provider_classes
            used = openid.Provider if kind == "openid_connect" else own
            monkeypatch.setitem(registry.provider_map, kind, used)

    return configure


@pytest.fixture
def owl(db, configure):
    with OpenIDProvider() as provider:
        configure(**provider.env)
        yield provider


def address_in(page):
    return page["Refresh"].removeprefix("0; url=")


def trip(owl, browser, person, path="/accounts/through/", **fields):
    """To the provider and back, and on to the page that follows."""
    page = browser.post(path, OIDC | fields)
    return browser.get(owl.approve(address_in(page), person), follow=True)


def choose(browser, name, **more):
    return browser.post("/accounts/through/signup/", {"username": name, **more})


def joined(owl, name):
    trip(owl, browser := Client(), name)
    assert choose(browser, name).status_code == 302
    return browser


def who(browser):
    return browser.get("/api/v1/me/").json().get("player")


def some_time_later(browser):
    session = browser.session
    session["signed_in_at"], session["account_authentication_methods"] = 0, []
    session.save()


def test_signing_up_and_in_again_keeps_only_an_id(owl):
    page = trip(owl, browser := Client(), "ada", next="/lobby/")
    assert page.context["form"]["username"].value() == "ada"
    assert not any(map(holding, [*owl.issued, "Real Name", CLIENT_SECRET]))
    assert choose(browser, "Ada").url == "/lobby/"
    trip(owl, later := Client(), "ada", next="https://elsewhere.invalid/")
    assert who(browser) == who(later) == "Ada"
    assert not any(map(holding, [*owl.issued, "Real Name", CLIENT_SECRET]))
    (listed,) = download(later)["connections"]
    assert (listed["provider"], listed["uid"]) == (owl.issuer, "id-of-ada")
    later.post("/accounts/data/delete/", {"name": "Ada", "for_good": "on"})
    assert not holding("id-of-ada")


def test_neither_a_matching_address_nor_a_name_opens_an_account(owl, ada):
    EmailAddress.objects.create(user=ada.player, email="ada@x.test", verified=True, primary=True)
    owl.claims = {"email": "ada@x.test", "email_verified": True}
    page = trip(owl, browser := Client(), "ada")
    assert (who(browser), page.context["form"]["username"].value()) == (None, "")
    for name in ("ADA", "\u0430d\u0430", "bot_brick", "a b"):
        assert "username" in choose(browser, name).context["form"].errors
    choose(browser, "eve", email="ada@x.test")
    assert who(browser) == "eve"
    assert EmailAddress.objects.get(verified=True).user == ada.player


def test_the_same_id_at_another_issuer_is_somebody_else(owl, configure):
    joined(owl, "ada")
    with OpenIDProvider() as other:
        configure(**other.env)
        assert "Choose your name" in trip(other, Client(), "ada").text


@pytest.mark.parametrize("known", [False, True])
def test_a_guest_keeps_their_matches(owl, known):
    if known:
        joined(owl, "ada")
    match = (browser := Client()).post("/games/cities/play/").url.split("/")[2]
    trip(owl, browser, "ada")
    if not known:
        choose(browser, "ada")
    assert who(browser) == "ada"
    assert Player.objects.get(username="ada", is_guest=False).seats.get().match_id == match


def test_a_second_factor_is_still_asked_and_a_provider_is_no_way_round_it(owl):
    joined(owl, "ada")
    TOTP.activate(Player.objects.get(), secret := generate_totp_secret())
    page = trip(owl, browser := Client(), "ada")
    assert not signed_in(browser)
    assert not any(map(holding, owl.issued))
    browser.post(page.redirect_chain[-1][0], {"code": code_for(secret)})
    assert signed_in(browser)
    some_time_later(browser)
    assert "/security/reauthenticate/" in browser.post("/accounts/tokens/", {"name": "New"}).url
    assert "Refresh" not in browser.post("/accounts/connections/confirm/", OIDC)


def test_suspended_and_closed_accounts_stay_so(owl):
    joined(owl, "ada"), joined(owl, "bo")
    staff = Person("steward", is_staff=True).player
    bans.apply(staff, Player.objects.get(username="ada"), "suspend", "Insults")
    Player.objects.filter(username="bo").update(is_active=False)
    assert "Insults" in trip(owl, suspended := Client(), "ada").text
    assert download(suspended)["account"]["name"] == "ada"
    assert "This account is closed" in trip(owl, closed := Client(), "bo").text
    assert not signed_in(suspended)
    assert not signed_in(closed)


def test_the_mode_of_sign_up_holds_across_the_trip(owl, settings):
    joined(owl, "ada")
    trip(owl, halfway := Client(), "bo")
    for settings.SIGN_UP in ("closed", "invitation"):
        assert trip(owl, Client(), "cy").status_code == choose(halfway, "bo").status_code == 403
        trip(owl, member := Client(), "ada")
        assert signed_in(member)
    assert "under Connections" in trip(owl, Client(), "cy").text
    link = sign_up.invite(Person("steward", is_staff=True).player, "Owls", 1, timedelta(days=1))
    first, second = Client(), Client()
    for browser, name in [(first, "di"), (second, "ed")]:
        browser.get(link)
        trip(owl, browser, name)
    assert [choose(first, "di").status_code, choose(second, "ed").status_code] == [302, 403]
    assert (SocialAccount.objects.count(), SignUpInvitation.objects.get().used) == (2, 1)


def test_a_sign_up_that_was_overtaken_left_or_orphaned_makes_nothing(owl, settings, monkeypatch):
    trip(owl, slow := Client(), "ada")
    trip(owl, left := Client(), "bo")
    joined(owl, "ada")
    assert "signed up already" in slow.get(choose(slow, "other").url).text
    monkeypatch.setattr(views, "SIGN_UP_SECONDS", -1)
    assert "took too long" in choose(left, "bo").text
    settings.SOCIALACCOUNT_PROVIDERS = {}
    assert choose(left, "bo").url == "/accounts/login/"
    assert Player.objects.get().username == "ada"


def test_connecting_asks_for_the_password_and_takes_nobodys_account(owl, mailoutbox):
    joined(owl, "bo")
    ada = Person("ada", password=PASSWORD)
    EmailAddress.objects.create(user=ada.player, email="ada@x.test", verified=True, primary=True)
    browser = ada.browser()
    assert "/reauthenticate/" in browser.post("/accounts/connections/", OIDC).url
    confirm(browser)
    assert "to another player" in trip(owl, browser, "bo", "/accounts/connections/").text
    assert "can now sign in" in trip(owl, browser, "lovelace", "/accounts/connections/").text
    trip(owl, elsewhere := Client(), "lovelace")
    assert who(elsewhere) == "ada"
    for account in SocialAccount.objects.all():
        browser.post("/accounts/connections/", {"disconnect": account.pk})
    assert SocialAccount.objects.get().user.username == "bo"
    assert ["Owl ID" in mail.body for mail in mailoutbox] == [True, True]


@pytest.mark.parametrize("how", ["reset", "change", "change and keep", "command"])
def test_a_new_password_shuts_out_whoever_came_in_through_a_provider(
    owl, mailoutbox, monkeypatch, how
):
    intruder, _other = joined(owl, "ada"), joined(owl, "bo")
    ada, owner = Player.objects.get(username="ada"), Client()
    tokens.issue(ada)
    new = {"password1": "four loud lanterns", "password2": "four loud lanterns"}
    if how == "reset":
        EmailAddress.objects.create(user=ada, email="ada@x.test", verified=True, primary=True)
        owner.post("/accounts/password/reset/", {"email": "ada@x.test"})
        page = owner.get(link_in(mailoutbox[-1].body), follow=True)
        assert "also disconnects" in page.text
        owner.post(page.redirect_chain[-1][0], new)
    elif how == "command":
        monkeypatch.setattr("getpass.getpass", lambda prompt: PASSWORD)
        assert "disconnected" in call_command("changepassword", "ada")
    else:
        ada.set_password(PASSWORD), ada.save(), owner.force_login(ada)
        assert "Keep my connections" in owner.get("/accounts/password/change/").text
        keep = {"keep_programs": "on"} if "keep" in how else {}
        owner.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new, **keep})
    assert not signed_in(intruder)
    trip(owl, intruder, "ada")
    assert signed_in(intruder) == ada.tokens.exists() == ("keep" in how)
    assert SocialAccount.objects.filter(user__username="bo").exists()


def test_a_connection_that_a_new_password_overtakes_is_not_made(owl, monkeypatch):
    def overtaken(*args):
        Player.objects.update(password="another")
        return finish(*args)

    confirm(browser := Person("ada", password=PASSWORD).browser())
    finish = handshake.finish
    monkeypatch.setattr(handshake, "finish", overtaken)
    trip(owl, browser, "eve", "/accounts/connections/")
    assert (len(owl.issued), SocialAccount.objects.count()) == (2, 0)


def test_a_suspended_player_with_no_password_signs_in_again_to_delete(owl):
    some_time_later(browser := joined(owl, "ada"))
    ada, page = Player.objects.get(), "/accounts/data/delete/"
    bans.apply(Person("steward", is_staff=True).player, ada, "suspend", "Insults")
    asked = browser.post(page, fields := {"name": "ada", "for_good": "on"}, follow=True)
    assert ("sign in again" in asked.text, f'value="{page}"' in asked.text) == (True, True)
    assert SocialAccount.objects.exists()
    assert "Delete ada" in trip(owl, browser, "ada", next=page).text
    browser.post(page, fields)
    assert Player.objects.get(pk=ada.pk).deleted_at


def test_the_last_way_in_stays_until_there_is_a_password(owl):
    browser = joined(owl, "ada")
    SocialAccount.objects.create(user=Player.objects.get(), provider="discord", uid="not offered")
    leave = {"disconnect": SocialAccount.objects.get(provider=owl.issuer).pk}
    assert "only way in" in browser.get("/accounts/connections/").text
    assert browser.post("/accounts/connections/", leave).status_code == 409
    browser.post("/accounts/password/set/", {"password1": PASSWORD, "password2": PASSWORD})
    confirm(browser)
    browser.post("/accounts/connections/", leave)
    assert SocialAccount.objects.get().provider == "discord"


def test_with_no_password_the_provider_confirms_that_it_is_you(owl):
    joined(owl, "bo")
    some_time_later(browser := joined(owl, "ada"))
    asking = "/accounts/connections/confirm/"
    for path in ("password/set", "data/delete", "security/totp/activate"):
        assert browser.get(f"/accounts/{path}/").url.startswith(asking)
    assert "Is it you?" in browser.post("/accounts/tokens/", {"name": "New"}, follow=True).text
    assert "prompt=login" in address_in(browser.post(asking, OIDC))
    assert "not the account" in trip(owl, browser, "bo", asking, next="/accounts/tokens/").text
    assert (who(browser), Player.objects.get(username="ada").tokens.count()) == ("ada", 0)
    assert "Your new token" in trip(owl, browser, "ada", asking, next="/accounts/tokens/").text


def test_a_trip_begins_by_post_and_ends_once_in_the_browser_that_began_it(owl, settings):
    settings.SITE_URL = "https://plaza.example"
    browser = Client()
    assert browser.get("/accounts/through/", OIDC).status_code == 405
    assert Client(enforce_csrf_checks=True).post("/accounts/through/", OIDC).status_code == 403
    assert browser.post("/accounts/through/", {"provider": "google"}).status_code == 404
    page = browser.post("/accounts/through/", OIDC)
    assert "form-action 'self'" in re.split("; ", page["Content-Security-Policy"])
    back = owl.approve(address_in(page), "ada")
    assert back.startswith("https://plaza.example/accounts/through/oidc/?")
    assert [each.get(back).status_code for each in (Client(), browser, browser)] == [400, 302, 400]
    back = owl.approve(address_in(browser.post("/accounts/through/", OIDC)), "ada")
    assert "You declined" in browser.get(f"{back}&error=access_denied", follow=True).text


def trickle():
    yield from reply("")
    while True:
        time.sleep(0.02)
        yield b" "


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    ("part", "change", "logged"),
    [
        ("faults", {DISCOVERY: reply("<html>")}, "JSONDecodeError"),
        ("faults", {DISCOVERY: reply([])}, "could not be used"),
        ("faults", {DISCOVERY: [b"garbage\r\n\r\n"]}, "not HTTP"),
        ("faults", {DISCOVERY: reply("x" * 70_000)}, "over 64 KB"),
        ("faults", {"/token": trickle()}, "no whole response"),
        ("faults", {"/token": reply({"error": "invalid_client"}, 401)}, "401 (invalid_client)"),
        ("faults", {"/token": reply({"refresh_token": "hush"})}, "could not be used"),
        ("faults", {"/token": reply({"access_token": "hush"})}, "no ID token"),
        ("discovery", {"issuer": "https://other.invalid"}, "PLAZA_OIDC_URL must match"),
        ("discovery", {"authorization_endpoint": "javascript:0"}, "not an https address"),
        ("claims", {"aud": "another-site"}, "InvalidAudienceError"),
        ("claims", {"iss": "https://other.invalid"}, "InvalidIssuerError"),
        ("claims", {"exp": 1}, "ExpiredSignatureError"),
        ("claims", {"sub": None}, "names nobody"),
        ("claims", {"sub": "a\0"}, "cannot be stored"),
        ("claims", {"sub": "a" * 300}, "could not be used"),
    ],
)
def test_a_faulty_provider_gets_a_clear_page(owl, caplog, monkeypatch, part, change, logged):
    if logged == "no whole response":
        Client().post("/accounts/through/", OIDC)  # So that discovery is done, in no hurry.
        monkeypatch.setattr(calls, "SECONDS", 0.2)
    setattr(owl, part, change)
    page = (browser := Client()).post("/accounts/through/", OIDC)
    if page.status_code == 200:
        page = browser.get(owl.approve(address_in(page), "ada"))
    assert (page.status_code, "through Owl ID failed" in page.text) == (503, True)
    assert logged in caplog.text
    assert not any(secret in caplog.text for secret in ["hush", CLIENT_SECRET, *owl.issued])


def test_a_provider_that_is_down_gets_that_page_too(db, configure):
    with OpenIDProvider() as gone:
        configure(**gone.env)
    assert "through Owl ID failed" in Client().post("/accounts/through/", OIDC).text


def test_few_wait_for_a_provider_at_once_and_the_next_can_reload(owl):
    back = owl.approve(address_in((browser := Client()).post("/accounts/through/", OIDC)), "ada")
    waiting = [handshake.CALLS.take("site") for _ in range(handshake.CALLS.count)]
    assert browser.get(back).status_code == 429
    waiting[0].release()
    assert browser.get(back).url == "/accounts/through/signup/"
    handshake.TRIPS.add("127.0.0.1", handshake.TRIPS.count)
    assert browser.post("/accounts/through/", OIDC).status_code == 429


@pytest.mark.parametrize(
    ("kind", "scopes", "addresses"),
    [
        (
            "discord",
            {"identify"},
            [f"discord.com/api/{end}" for end in ("oauth2/authorize", "oauth2/token", "users/@me")],
        ),
        (
            "google",
            {"openid", "profile"},
            ["accounts.google.com/o/oauth2/v2/auth", "oauth2.googleapis.com/token"],
        ),
    ],
)
def test_discord_and_google_are_asked_for_no_mail_address(
    owl, configure, monkeypatch, kind, scopes, addresses
):
    def fetch(method, url, headers, body, *_):
        called.append(url)
        if method == "POST":
            return 200, json.dumps(owl.grant(dict(parse_qsl(body.decode())))).encode()
        assert headers["Authorization"] == f"Bearer {owl.issued[0]}"
        return 200, b'{"id": "id-of-ada", "username": "ada"}'

    monkeypatch.setattr(http_client, "fetch", fetch)
    prefix, owl.claims = f"PLAZA_{kind.upper()}", {"iss": "https://accounts.google.com"}
    configure(**{f"{prefix}_CLIENT_ID": CLIENT_ID, f"{prefix}_CLIENT_SECRET": CLIENT_SECRET})
    browser = Client()
    assert f"Continue with {kind.title()}" in browser.get("/accounts/login/").text
    address = address_in(browser.post("/accounts/through/", {"provider": kind}))
    asked, called = dict(parse_qsl(urlsplit(address).query)), [address.partition("?")[0]]
    assert set(asked["scope"].split()) == scopes
    assert asked["redirect_uri"] == f"http://testserver/accounts/through/{kind}/"
    browser.get(owl.approve(address, "ada"))
    choose(browser, "ada")
    assert called == [f"https://{each}" for each in addresses]
    assert SocialAccount.objects.values_list("provider", "uid").get() == (kind, "id-of-ada")


@pytest.mark.parametrize(
    ("env", "words"),
    [
        ({"PLAZA_DISCORD_CLIENT_ID": "1"}, "also set PLAZA_DISCORD_CLIENT_SECRET."),
        ({"PLAZA_GOOGLE_CLIENT_SECRET": "hush"}, "also set PLAZA_GOOGLE_CLIENT_ID."),
        ({"PLAZA_OIDC_NAME": " "}, "also set PLAZA_OIDC_NAME."),
        ({"PLAZA_OIDC_URL": "http://id.example"}, "must be the provider's issuer"),
        ({"PLAZA_OIDC_URL": "https://me:hush@id.example"}, "must be the provider's issuer"),
        ({"PLAZA_OIDC_URL": "https://["}, "must be the provider's issuer"),
    ],
)
def test_a_bad_setting_stops_the_start_and_is_named(configure, env, words):
    good = {f"PLAZA_OIDC_{end}": "x" for end in ("NAME", "CLIENT_ID", "CLIENT_SECRET")}
    with pytest.raises(ImproperlyConfigured, match=words) as raised:
        configure(**good | {"PLAZA_OIDC_URL": "https://id.example"} | env)
    assert "hush" not in str(raised.value)
