"""Who reads which language, with the catalogues that Plaza ships."""

import re
from datetime import UTC, datetime, timedelta
from importlib.resources import files

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from accounts.lib.formats import dated, decimal
from accounts.models import Player
from accounts.moderation import bans
from accounts.notifications import mailer
from accounts.social import presence
from config.library_messages import MESSAGES
from games import tasks
from games.boards import remarks
from games.chat import match_chat
from games.management.catalogues import _read
from games.models import ChatLine, Hint
from tests.support.cast import SEED, Person
from tests.support.social import give_address, members, relate, submit

MENU, FRENCH = "/accounts/language/", {"Accept-Language": "fr-CH, en;q=0.5"}


def said_in(language, message):
    with translation.override(language):
        words = translation.gettext(message)
    assert words != message
    return words


def language_of(browser, path="/lobby/", **headers):
    page = browser.get(path, headers=headers)
    assert f'<html lang="{page["Content-Language"]}"' in page.text
    return page["Content-Language"]


def choose(browser, language, **headers):
    return browser.post(MENU, {"language": language}, headers=headers)


def test_a_strangers_choice_beats_their_browsers_and_leads_back(db):
    browser = Client(enforce_csrf_checks=True, headers=FRENCH)
    assert language_of(browser) == "fr"
    assert language_of(browser, **{"Accept-Language": "en-US, de;q=0.8"}) == "en-gb"
    assert language_of(browser, **{"Accept-Language": "it"}) == "en-gb"
    menu = re.findall(r'name="language" value="(.*?)".*?>(.*?)<', browser.get("/").text)
    assert menu == [("en-gb", "English"), ("de", "Deutsch"), ("fr", "Français")]

    here = "http://testserver/clubs/?page=1"
    assert choose(browser, "de", Referer=here, Origin="http://testserver").url == here
    assert language_of(browser) == "de"
    assert choose(browser, "de", Referer="https://example.org/").url == "/"
    assert choose(browser, "fr", Origin="https://example.org").status_code == 403
    assert choose(browser, "tlh").status_code == 400
    assert language_of(browser) == "de"

    browser.handler.enforce_csrf_checks = False
    browser.post("/accounts/signup/", {"username": "di", "password1": "eine lange Losung"})
    assert Player.objects.get(username="di").language == "de"


@pytest.mark.parametrize("who", ["member", "guest", "suspended"])
def test_the_choice_holds_on_another_device(bo, who):
    ada = Person("ada", is_guest=who == "guest")
    phone, laptop = ada.browser(), ada.browser(headers=FRENCH)
    if who == "suspended":
        steward = Person("steward", is_staff=True).player
        bans.apply(steward, ada.player, "suspend", "Insults.", None)
    assert language_of(laptop) == "fr"
    assert choose(phone, "de").status_code == 303
    assert (language_of(laptop), language_of(bo.browser())) == ("de", "en-gb")


def test_the_settings_can_leave_it_to_the_browser_again_and_it_costs_no_query(ada):
    def queries():
        with CaptureQueriesContext(connection) as made:
            browser.get("/lobby/")
        return len(made)

    browser, counts = ada.browser(headers=FRENCH), []
    for chosen, shown in (("de", "de"), ("", "fr")):
        fields = {"time_zone": "UTC", "language": chosen}
        page = browser.post("/accounts/settings/", fields, follow=True)
        assert said_in(shown, "Saved.") in page.text
        assert f'<option value="{chosen}" selected>' in page.text
        assert language_of(browser) == shown
        counts.append(queries())
    assert counts[0] == counts[1]


def test_a_token_gets_what_it_asks_for_and_a_page_the_accounts(ada):
    def detail(client, **headers):
        return client.get("/api/v1/nothing/", headers=headers).json()["detail"]

    english = "The API has no such route."
    choose(ada.browser(), "de")
    assert detail(ada.http) == english
    assert detail(ada.http, **FRENCH) == said_in("fr", english)
    assert detail(ada.browser(), **FRENCH) == said_in("de", english)


def test_no_cache_can_hand_over_another_language(ada):
    browser = ada.browser()
    paths = ["/", "/offline/", "/service-worker.js", "/manifest.webmanifest", "/words.js"]
    before = {path: browser.get(path) for path in [*paths, "/api/v1/games/link-city/"]}
    choose(ada.browser(), "de")
    for path, old in before.items():
        new = browser.get(path, headers={"If-None-Match": old["ETag"]})
        assert (new.status_code, new["Content-Language"]) == (200, "de"), path
        assert {"Accept-Language", "Cookie"} <= set(new["Vary"].split(", ")), path
    assert "/locale/de/words.js" in browser.get("/games/two-cities/pad/").text


def test_mail_is_in_its_readers_language_whoever_causes_it(ada, bo, later, mailoutbox):
    give_address(ada)
    choose(ada.browser(), "de")
    with translation.override("fr"):
        presence.mark(ada.player.pk)
    later(timedelta(minutes=1))
    relate(bo, ada, "ask")
    later(timedelta(minutes=6))
    mailer.send(ada.player.pk)
    stranger, address = Client(headers=FRENCH), {"email": "ada@example.org"}
    stranger.post("/accounts/password/reset/", address)
    stranger.post("/accounts/signup/", address | {"username": "di", "password1": "a long phrase"})
    subjects = [
        said_in("de", "%(player)s would like to be friends.") % {"player": "bo"},
        "Plaza: " + said_in("de", "Password Reset Email"),
    ]
    assert [mail.subject for mail in mailoutbox if mail.to == ["ada@example.org"]][:2] == subjects


def test_dates_and_numbers_follow_it():
    eve = datetime(2026, 12, 31, 19, 30, tzinfo=UTC)
    written = {}
    for language in ("en-gb", "de", "fr"):
        with translation.override(language):
            written[language] = dated(eve, "long day"), decimal(2.5), decimal(3.0)
            for style in ("soon", "moment", "long moment"):
                assert re.search("31.*19.{1,3}30 UTC", dated(eve, style)), (language, style)
    assert written == {
        "en-gb": ("31 December 2026", "2.5", "3"),
        "de": ("31. Dezember 2026", "2,5", "3"),
        "fr": ("31 décembre 2026", "2,5", "3"),
    }


def test_what_we_translate_anew_is_a_librarys_and_is_familiar_in_german():
    catalogue = "locale/de/LC_MESSAGES/django.mo"
    theirs = [_read((files(app) / catalogue).read_bytes()) for app in ("allauth", "rest_framework")]
    for message in MESSAGES:
        assert any(message in each for each in theirs), message
        assert not re.search(r"\b(Sie|Ihnen|Ihr\w*)\b", said_in("de", message)), message


BESIDE = {"about": "plan", "location": "Library", "beside": ["Our own"]}


def beside(language):
    names = {"location": said_in(language, "Library"), "first": "Our own"}
    return said_in(language, "The plan had %(location)s beside %(first)s.") % names


def test_a_bots_remark_is_worded_for_each_reader_and_an_old_one_stays(ada):
    match = ada.open_table(game="link-city", seats=3)
    match_chat.say_for_bot(match, 1, "As it was stored")
    with translation.override("de"):
        match_chat.say_for_bot(match, 1, *remarks.to_store("link-city", BESIDE))
    match_chat.say_for_bot(match, 1, "Of a game that is gone", {"game": "gone", "facts": 1})
    lines = ada.http.get(f"/api/v1/matches/{match}/chat/", headers=FRENCH).json()["results"]
    texts = [line["text"] for line in lines]
    assert texts == ["As it was stored", beside("fr"), "Of a game that is gone"]
    assert ChatLine.objects.get(number=2).text == "The plan had Library beside Our own."


def test_a_hints_reason_is_worded_when_it_is_read(ada, bo):
    match = ada.open_table(bo, game="link-city", hints=True, seed=SEED)
    while ada.view(match)["view"]["phase"] != "guess":
        (ada if ada.view(match)["legal"] else bo).move(match)
    bo.post(f"matches/{match}/hint/")
    tasks.think_hint(Hint.objects.get().pk)
    reason = bo.http.get(f"/api/v1/matches/{match}/hint/", headers=FRENCH).json()["reason"]
    assert said_in("fr", Hint.objects.get().reason.partition(":")[0]) in reason
    assert "beside" not in reason


@pytest.mark.sqlite_only
def test_at_one_table_each_socket_has_its_own_language(server):
    def heard(socket):
        return socket.receive_until(lambda message: message.get("lines"))["lines"][0]["text"]

    def refused(socket):
        socket.send(type="move", turn=999, move={})
        return socket.receive_until(lambda message: message["type"] == "error")["detail"]

    ada, bo = members(server, 2)
    for member in (ada, bo):
        submit(member, MENU, language="de")
    match = ada.open_table(bo, game="link-city", bots=["normal"], seed=SEED)
    path = f"/ws/matches/{match}/?chat=true"
    page = FRENCH | {"Cookie": f"sessionid={ada.cookies['sessionid']}"}
    with (
        ada.socket(path=path, additional_headers=page) as german,
        bo.socket(path=path, additional_headers=bo.headers | FRENCH) as french,
        bo.socket(path=path) as english,
    ):
        assert len({refused(socket) for socket in (german, french, english)}) == 3
        while ada.view(match)["view"]["phase"] != "guess":
            for player in (ada, bo):
                if legal := (view := player.view(match))["legal"]:
                    player.post(f"matches/{match}/moves/", turn=view["turn"], move=legal[0])
        pushed = [heard(socket) for socket in (german, french, english)]
    assert len(set(pushed)) == 3
    for language, text in zip(("de", "fr", "en"), pushed, strict=True):
        read = bo.http.get(f"matches/{match}/chat/", headers={"Accept-Language": language})
        assert read.json()["results"][0]["text"] == text
