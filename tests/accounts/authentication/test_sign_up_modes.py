"""PLAZA_SIGN_UP, invitations and PLAZA_GUESTS."""

import re
import runpy
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from io import StringIO

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection
from django.test import Client

from accounts.models import Player, SignUpInvitation
from games.models import Match
from tests.support.cast import Person, play_out, refusal
from tests.support.entrance import PASSWORD, holding, sign_in, sign_up, signed_in
from tests.support.server import ROOT


@pytest.fixture
def staff(db, settings):
    settings.SIGN_UP = "invitation"
    return Person("steward", is_staff=True).browser()


def invite(staff, places=1, days=7):
    page = staff.post("/staff/invitations/", {"note": "Owls", "places": places, "days": days})
    return re.search(r'id="secret">(\S+)<', page.text)[1]


def invited(link, browser=None):
    (browser := browser or Client()).get(link)
    return browser


def as_guest():
    address = (browser := Client()).post("/games/cities/play/").url
    return browser, address.split("/")[2]


def names():
    return set(Player.objects.values_list("username", flat=True)) - {"steward"}


@pytest.mark.parametrize(
    ("mode", "words"), [("closed", "takes no sign-ups"), ("invitation", "is by invitation")]
)
def test_nobody_signs_up_unasked(db, settings, mode, words):
    guest, _match = as_guest()
    settings.SIGN_UP = mode
    for browser in (Client(), guest):
        for page in (browser.get("/accounts/signup/"), sign_up(browser, "ada")):
            assert (page.status_code, words in page.text) == (403, True)
        assert words in browser.get("/accounts/login/").text
        for path in ("/", "/lobby/", "/daily/cities/", "/accounts/login/"):
            assert "/accounts/signup/" not in browser.get(path).text
    assert guest.get("/accounts/friends/").url.startswith("/accounts/login/")
    assert not Player.objects.filter(is_guest=False).exists()
    call_command("add_player", "ada", stdout=StringIO())
    assert "ada" in names()


def test_a_link_makes_as_many_accounts_as_it_has_places(staff):
    link = invite(staff, places=2)
    assert not holding(link.partition("=")[2])
    assert link not in staff.get("/staff/invitations/").text
    assert Client().get(f"{link}&next=/lobby/").url == "/accounts/signup/?next=%2Flobby%2F"
    first, second, third = (invited(link) for _ in range(3))
    assert sign_up(first, "steward").status_code == 200  # A form that is refused uses no place.
    assert [sign_up(first, "ada").status_code, sign_up(second, "bo").status_code] == [302, 302]
    assert "used up" in sign_up(third, "cy").text
    assert "used up" in Client().get(link).text
    assert names() == {"ada", "bo"}
    assert "Sign-ups: 2 of 2" in staff.get("/staff/invitations/").text


@pytest.mark.parametrize("end", ["expired", "revoked", "dismissed", "closed"])
def test_a_link_that_has_ended_fails_even_if_it_was_opened_before(staff, settings, later, end):
    browser = invited(link := invite(staff, days=1))
    if end == "expired":
        later(timedelta(days=1))
    elif end == "revoked":
        staff.post(f"/staff/invitations/{SignUpInvitation.objects.get().pk}/revoke/")
    elif end == "dismissed":
        Player.objects.update(is_staff=False)
    else:
        settings.SIGN_UP = "closed"
    assert [sign_up(browser, "ada").status_code, Client().get(link).status_code] == [403, 403]
    assert names() == set()


def test_an_invited_guest_keeps_their_matches(staff):
    browser, match = as_guest()
    sign_up(invited(invite(staff), browser), "ada")
    assert Match.objects.get(pk=match).seats.filter(player__username="ada").exists()


def test_a_cut_link_and_a_bad_form_are_explained(staff):
    for link in (invite(staff)[:-1], "/accounts/signup/?invitation=%00%ff"):
        assert "incomplete or was revoked" in Client().get(link).text
    page = staff.post("/staff/invitations/", {"note": "\u200b", "places": 0, "days": 10**30})
    assert (page.status_code, set(page.context["form"].errors)) == (400, {"note", "places", "days"})


def test_a_crowd_gets_no_more_places_than_there_are(transactional_db, staff):
    link, together = invite(staff, places=2), threading.Barrier(6)

    def race(number):
        browser = invited(link)
        together.wait()
        try:
            return sign_up(browser, f"p{number}").status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(race, range(6))) == [302] * 2 + [403] * 4
    assert len(names()) == SignUpInvitation.objects.get().used == 2


def test_with_guests_off_every_way_to_become_one_leads_to_signing_in(ada, bo, settings):
    settings.GUESTS, match = False, play_out(ada.open_table(bo))
    for path, fields in [
        ("/games/cities/play/", {}),
        ("/games/cities/play/", {"daily": "on"}),
        ("/games/cities/learn/", {}),
        (f"/matches/{match}/analyse/", {"seat": 0}),
        (f"/matches/{match}/branch/", {"seat": 0, "move": 3}),
    ]:
        page = Client().post(path, fields, headers={"Referer": "/lobby/"}, follow=True)
        assert page.redirect_chain == [("/accounts/login/?next=/lobby/", 302)]
        assert "takes no guests" in page.text
    assert names() == {"ada", "bo"}
    assert not any("no account" in Client().get(path).text for path in ("/", "/daily/cities/"))


def test_a_guest_who_is_left_finishes_and_can_take_their_matches_to_an_account(db, settings):
    browser, match = as_guest()
    settings.GUESTS, settings.SIGN_UP = False, "closed"
    assert browser.get(f"/api/v1/matches/{match}/view/").json()["seat"] is not None
    play_out(match)
    for path, body in [
        ("matches/", {"game": "cities", "seats": 2, "bots": ["easy"]}),
        (f"matches/{match}/branches/", {"move": 3, "seat": 0}),
    ]:
        sent = browser.post(f"/api/v1/{path}", body, content_type="application/json")
        assert refusal(sent) == (403, "guest")
    assert browser.post(f"/matches/{match}/rematch/").url.startswith("/accounts/login/")
    Player.objects.create_user("ada", password=PASSWORD)
    sign_in(browser, "ada")
    assert signed_in(browser)
    assert Match.objects.get().seats.filter(player__username="ada").exists()


@pytest.mark.parametrize(
    ("mode", "guests", "read"),
    [
        ("", "", ("open", True)),
        ("Invitation", "", ("invitation", False)),
        ("closed", "", ("closed", False)),
        ("closed", "on", ("closed", True)),
    ],
)
def test_guests_are_on_by_default_only_where_sign_up_is_open(monkeypatch, mode, guests, read):
    monkeypatch.setenv("PLAZA_SIGN_UP", mode)
    monkeypatch.setenv("PLAZA_GUESTS", guests)
    found = runpy.run_path(ROOT / "config/settings.py")
    assert (found["SIGN_UP"], found["GUESTS"]) == read


def test_an_unknown_mode_stops_the_start(monkeypatch):
    monkeypatch.setenv("PLAZA_SIGN_UP", "invite")
    with pytest.raises(ImproperlyConfigured, match="open, invitation or closed, not 'invite'"):
        runpy.run_path(ROOT / "config/settings.py")


@pytest.mark.parametrize("mode", ["open", "invitation", "closed"])
def test_staff_are_offered_a_link_only_where_it_would_work(staff, settings, mode):
    settings.SIGN_UP = mode
    assert ("Make the link" in staff.get("/staff/invitations/").text) == (mode == "invitation")
