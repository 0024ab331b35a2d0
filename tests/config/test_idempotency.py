"""A form that is sent twice does one thing."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from copy import deepcopy
from datetime import timedelta
from urllib.parse import urlencode

import httpx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client, RequestFactory

from accounts import tasks
from accounts.models import FormSubmission, Player
from config.middleware import idempotency
from games.models import Match, Seat
from tests.support.server import Server
from tests.support.social import members

PLAY = "/games/two-cities/play/"


def form(browser, page="/", **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(page).text)[1]
    return {"csrfmiddlewaretoken": token, "page_view": "1", **fields}


@pytest.fixture
def browser(ada):
    return ada.browser(enforce_csrf_checks=True)


@pytest.fixture
def visitor(db):
    return Client(enforce_csrf_checks=True)


@pytest.mark.parametrize("path", [PLAY, "/games/cities/learn/"])
def test_a_repeat_leads_to_the_same_match(browser, path):
    sent = form(browser)
    assert browser.post(path, sent).url == browser.post(path, sent).url
    assert Match.objects.count() == 1


def test_a_bot_is_added_once_for_each_showing_of_the_page(ada, browser):
    match = ada.open_table(seats=7)
    path, sent = f"/matches/{match}/bots/", form(browser)
    after_back, other_level = sent | {"page_view": "2"}, sent | {"level": "easy"}
    for seats, fields in enumerate([sent, after_back, other_level, form(browser)], 2):
        assert [browser.post(path, fields).status_code for _ in range(2)] == [302, 302]
        assert Seat.objects.count() == seats


def test_without_scripts_a_form_can_be_sent_again_after_a_moment(browser, later):
    sent = form(browser)
    del sent["page_view"]
    first = browser.post(PLAY, sent).url
    assert browser.post(PLAY, sent).url == first
    later(timedelta(seconds=3))
    assert browser.post(PLAY, sent).url != first


@pytest.mark.parametrize("heard", [True, False], ids=["cookies came", "response lost"])
def test_a_visitor_becomes_one_guest_and_can_go_back_for_more(visitor, heard):
    sent = form(visitor)
    before = deepcopy(visitor.cookies)
    first = visitor.post(PLAY, sent).url
    if not heard:
        visitor.cookies = before
    assert visitor.post(PLAY, sent).url == first
    assert visitor.post(PLAY, sent | {"page_view": "2"}).url != first
    assert Player.objects.get().seats.count() == 2


def test_signing_up_twice_signs_in_once(visitor):
    path = "/accounts/signup/"
    sent = form(visitor, path, username="dee", password1="bricks and mortar")
    assert [visitor.post(path, sent).status_code for _ in range(2)] == [302, 302]
    assert visitor.get("/").context["user"] == Player.objects.get()


def test_another_browser_is_not_given_the_session(visitor):
    sent, other = form(visitor), Client(enforce_csrf_checks=True)
    visitor.post(PLAY, sent)
    other.get("/")
    response = other.post(PLAY, sent)
    assert (response.status_code, "sessionid" in response.cookies) == (403, False)


def test_a_secret_that_is_shown_once_reaches_the_second_tap_and_is_not_stored(ada, later):
    browser, path = ada.fresh_browser(), "/accounts/tokens/"
    sent = form(browser, path, name="Mine")
    secret = browser.post(path, sent).context["secret"]
    assert secret in browser.post(path, sent).text
    assert ada.player.tokens.filter(name="Mine").count() == 1
    assert secret not in FormSubmission.objects.get().response
    later(idempotency.REMEMBERED)
    tasks.prune()
    assert not FormSubmission.objects.exists()


def test_a_refused_form_can_be_tried_again(ada, bo):
    match, browser = ada.open_table(seats=3), bo.browser()
    sent = form(browser)
    assert browser.post(f"/matches/{match}/leave/", sent).status_code >= 400
    bo.post(f"matches/{match}/join/")
    assert browser.post(f"/matches/{match}/leave/", sent).status_code == 302


def test_a_form_whose_server_died_says_so_and_then_works(browser, later, monkeypatch):
    monkeypatch.setattr(idempotency, "WAIT_SECONDS", 0)
    sent = form(browser)
    browser.post(PLAY, sent)
    FormSubmission.objects.update(response="")
    assert "still being handled" in browser.post(PLAY, sent).text
    later(idempotency.REMEMBERED)
    assert browser.post(PLAY, sent).status_code == 302


def test_what_a_script_polls_is_never_replayed(browser):
    assert browser.post("/quick-play/wait/", form(browser)).status_code == 200
    assert not FormSubmission.objects.exists()


def test_a_file_counts_by_its_content_and_can_still_be_read():
    def key(content):
        request = RequestFactory().post("/", {"pack": SimpleUploadedFile("pack.csv", content)})
        found = idempotency._identify(request).key
        assert request.FILES["pack"].read() == content
        return found

    assert key(b"Harbour") == key(b"Harbour") != key(b"Bakery")


def test_requests_that_race_on_two_servers_make_one_match(own_server):
    (member,) = members(own_server, 1)
    with ExitStack() as stack:
        sites = [own_server]
        if "DATABASE_URL" in own_server.env:
            sites.append(stack.enter_context(Server(own_server.folder, own_server.env)))
        browser = stack.enter_context(httpx.Client(cookies=member.cookies, timeout=60))
        sent = form(browser, own_server.url)
        pool = stack.enter_context(ThreadPoolExecutor(6))
        responses = list(pool.map(lambda s: browser.post(s.url + PLAY, data=sent), sites * 4))
    assert len({response.headers["Location"] for response in responses}) == 1
    assert len(member.get("me/matches/")["results"]) == 1


def test_a_visitor_whose_first_request_is_dropped_is_signed_in_by_the_second(server):
    with httpx.Client(base_url=server.url, timeout=60) as browser:
        name = f"late{server.port}"
        sent = form(browser, "/accounts/signup/", username=name, password1="bricks and mortar")
        body = urlencode(sent)
        with socket.create_connection(("127.0.0.1", server.port)) as first:
            first.sendall(
                f"POST /accounts/signup/ HTTP/1.1\r\nHost: 127.0.0.1\r\n"
                f"Cookie: csrftoken={browser.cookies['csrftoken']}\r\n"
                f"Content-Type: application/x-www-form-urlencoded\r\n"
                f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
            )
            browser.get("/")  # Meanwhile the first is hashing its password.
        assert browser.post("/accounts/signup/", data=sent).status_code == 302
        assert name in browser.get("/").text
