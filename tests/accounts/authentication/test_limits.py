"""A club shares one address, and what it may do there gives a guesser or a mailer no room."""

import os
import subprocess
import sys

import pytest
from allauth.account import adapter
from allauth.account.models import EmailAddress
from django.test import Client

from accounts.authentication import guests, limits
from accounts.lib import rate_limits
from accounts.lib.client_address import network_of
from accounts.lib.errors import RequestError
from accounts.lib.rate_limits import Limit
from accounts.models import Player
from games.consumers.base import SOCKETS_FOR_ADDRESS
from games.limits import REPLAY_READS
from leaderboards.views.files import DOWNLOADS
from tests.support.entrance import PASSWORD, sign_in, sign_up, signed_in

CLUB = 400


@pytest.fixture
def few(db, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_PASSWORDS", Limit("wrong_passwords", 3, 600))
    Player.objects.create_user("ada", password=PASSWORD)


def refused(name, password="wrong", **extra):
    return "Too many" in sign_in(Client(), name, password, **extra).text


def test_guesses_over_many_names_are_stopped_whoever_signs_in_between(few):
    for name in ("bo", "cy"):
        assert not refused(name, REMOTE_ADDR="2001:db8::1")
        assert sign_in(Client(), "ada", REMOTE_ADDR="2001:db8::1").status_code == 302
    assert not refused("di", REMOTE_ADDR="2001:db8::2")
    assert refused("ed", REMOTE_ADDR="2001:db8::3")
    assert refused("ada", PASSWORD, REMOTE_ADDR="2001:db8::3")
    assert sign_in(Client(), "ada").status_code == 302


def test_a_typo_is_taken_off_once(few):
    for _ in range(2):
        assert not refused("ada")
        assert not refused("ADA")
        assert sign_in(Client(), "Ada").status_code == 302
        assert limits.WRONG_PASSWORDS.used("127.0.0.1") == 0


def test_a_guesser_on_the_wifi_does_not_lock_out_a_known_browser(few):
    sign_up(own := Client(), "bo")
    own.post("/accounts/logout/")
    assert [refused(f"p{n}") for n in range(4)] == [False, False, False, True]
    sign_in(own, "bo")
    assert signed_in(own)


def test_guesses_that_are_sent_together_get_no_more_verdicts(few, monkeypatch):
    check = adapter.authenticate

    def overtaken(request, **credentials):
        limits.WRONG_PASSWORDS.add("127.0.0.1", 3)
        return check(request, **credentials)

    monkeypatch.setattr(adapter, "authenticate", overtaken)
    assert refused("ada", PASSWORD)


@pytest.mark.slow
@pytest.mark.sqlite_only
def test_a_club_signs_up_mistypes_and_signs_in_from_one_address(db, client, mailoutbox):
    for n in range(CLUB):
        client.cookies.clear()
        assert sign_up(client, f"member{n}", email=f"member{n}@example.org").status_code == 302
        client.cookies.clear()
        if n % 2:
            assert "Too many" not in sign_in(client, f"member{n}", "a slip").text
        assert sign_in(client, f"member{n}").status_code == 302
    assert len(mailoutbox) == CLUB


def test_an_address_has_room_for_a_club_that_watches_signed_out():
    wifi = network_of("192.0.2.1")
    for limit, each in (
        (rate_limits.ANONYMOUS_REQUESTS, 15),
        (REPLAY_READS, 3),
        (DOWNLOADS, 1),
        (guests.NEW_GUESTS, 1),
    ):
        limit.spend(wifi, CLUB * each)
        with pytest.raises(RequestError):
            limit.spend(wifi, CLUB)
    with pytest.raises(RequestError, match="limit is 120"):
        REPLAY_READS.spend(7, 121)
    assert SOCKETS_FOR_ADDRESS >= 2 * CLUB


@pytest.mark.parametrize(
    ("page", "status"),
    [("security/webauthn/login/", 302), ("password/reset/", 302), ("password/reset/key/1-x/", 200)],
)
def test_the_other_ways_in_take_a_crowd(db, client, page, status):
    tries = (client.post(f"/accounts/{page}", {"email": f"p{n}@example.org"}) for n in range(40))
    assert {response.status_code for response in tries} == {status}


def test_one_mailbox_gets_few_links_however_it_is_spelt(db, mailoutbox):
    for n in range(12):
        sign_up(last := Client(), f"p{n}x", email=f"A.da+{n}@example.org")
    assert len(mailoutbox) == 10
    assert signed_in(last)
    page = last.get("/lobby/").text
    assert "Too many links" in page
    assert "sent to" not in page


def test_one_address_sends_only_so_many_links(db, mailoutbox):
    limits.LINKS_FROM_ADDRESS.spend("127.0.0.1", limits.LINKS_FROM_ADDRESS.count - 1)
    for name in ("ada", "bo"):
        sign_up(Client(), name, email=f"{name}@example.org")
    assert [mail.to for mail in mailoutbox] == [["ada@example.org"]]


def test_resets_do_not_flood_a_player(ada, client, mailoutbox):
    EmailAddress.objects.create(user=ada.player, email="ada@example.org", verified=True)
    for n in range(6):
        fields = {"email": "ada@example.org"}
        last = client.post("/accounts/password/reset/", fields, REMOTE_ADDR=f"192.0.2.{n}")
    assert (len(mailoutbox), last.status_code) == (5, 429)


@pytest.mark.slow
@pytest.mark.sqlite_only
def test_the_switch_lifts_all_of_allauths_limits():
    script = """
import django
django.setup()
from allauth.account import app_settings as account
from allauth.mfa import app_settings as mfa
print(account.RATE_LIMITS, mfa.RATE_LIMITS)
"""
    env = os.environ | {"PLAZA_THROTTLE": "off", "DJANGO_SETTINGS_MODULE": "config.settings"}
    assert subprocess.check_output([sys.executable, "-c", script], env=env, text=True) == "{} {}\n"
