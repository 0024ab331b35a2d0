import json
import re
from email import message_from_bytes, policy
from html import escape

import pytest
from django.contrib.admin.models import LogEntry
from django.core.mail.message import sanitize_address
from django.db import connection
from django.template.loader import render_to_string
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.branding import brand
from accounts.models import Branding, PendingMail
from accounts.notifications import mail_message
from games.history import pictures
from games.models import Match
from leaderboards.files import private_calendar
from tests.support.branding import RED, halves, opened, rebrand, saved
from tests.support.cast import play_out
from tests.support.entrance import confirm, sign_up

ODD_NAME = 'Zoë\'s "<b>", & 100%s'


def test_what_staff_set_shows_on_pages_as_text(staff, client):
    sent = {"operator": "<i>Owls", "contact": "owls@plaza.test", "banner": "**Cup** <script>"}
    assert rebrand(staff, name=ODD_NAME, **sent).status_code == 302
    for page in (client.get(path).text for path in ("/", "/about/", "/no-such-page/")):
        assert f" · {escape(ODD_NAME)}</title>" in page
        assert f'og:site_name" content="{escape(ODD_NAME)}"' in page
        assert "is run by &lt;i&gt;Owls." in page
        assert 'href="mailto:owls@plaza.test"' in page
        assert "<strong>Cup</strong> &lt;script&gt;" in page
        assert "<b>" not in page
    assert f"{escape(ODD_NAME)} admin" in staff.get("/admin/").text
    for path in ("/", "/offline/", "/help/", "/accounts/notifications/", "/admin/"):
        assert "Plaza" not in staff.get(path).text, path
    entry = LogEntry.objects.get()
    assert (entry.user.username, "contact" in entry.change_message) == ("steward", True)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"name": " \u200b"}, "required"),
        ({"name": "\u2800"}, "a letter or a digit"),
        ({"name": "x" * 31}, "at most 30"),
        ({"name": "=?utf-8?q?a=0ABcc:?="}, "mail would read"),
        ({"accent": "red;}*{"}, "six hexadecimal digits"),
        ({"contact": "javascript:alert(1)"}, "Give a mail address"),
        ({"contact": "javascript://plaza.test/%0aalert(1)"}, "Give a mail address"),
        ({"banner": "x" * 301}, "at most 300"),
        ({"logo": b"<svg/>"}, "Export it as PNG"),
        ({"logo": b""}, "empty"),
    ],
)
def test_a_bad_value_is_named_and_the_old_ones_stay(staff, bad, cause):
    rebrand(staff, saved(halves()), accent="#1d4ed8")
    before = brand.current()
    page = rebrand(staff, **{"name": "Other", **bad}).text
    assert (cause in page, " · Owl Hall</title>" in page) == (True, True)
    assert brand.refresh() == before


def test_it_costs_no_query_and_so_shows_while_the_database_is_away(staff, client):
    rebrand(staff, saved(halves()), accent="#1d4ed8")
    with CaptureQueriesContext(connection) as made:
        pages = [render_to_string("500.html"), client.get("/offline/").text, client.get("/").text]
        assert client.get(brand.current().logo_url).status_code == 200
    assert all("Owl Hall" in page and "accent.css" in page for page in pages)
    assert [query for query in made if "branding" in query["sql"]] == []


def test_the_app_and_its_offline_page_get_the_name_the_logo_and_the_colour(staff, client):
    def kept():
        return json.loads(re.search(r"KEPT = (.*);", client.get("/service-worker.js").text)[1])

    before = kept()
    rebrand(staff, saved(halves()), accent="#1D4ED8")
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["name"], manifest["theme_color"]) == ("Owl Hall", "#1d4ed8")
    for icon in manifest["icons"]:
        picture = opened(client.get(icon["src"]).content)
        assert icon["sizes"] == f"{picture.width}x{picture.height}"
        assert picture.getpixel((picture.width // 3, picture.height // 2)) == (*RED, 255)
    assert kept()["version"] != before["version"]
    own = [url for url in (*kept()["files"], kept()["icon"]) if "/own/" in url]
    assert [client.get(url).status_code for url in own] == [200] * 4


def test_a_logo_has_an_address_of_its_own_until_it_is_removed(staff, client):
    rebrand(staff, saved(halves()))
    first = brand.current().logo_url
    response = staff.get(first)
    assert (response["Content-Type"], response["X-Content-Type-Options"]) == (
        "image/png",
        "nosniff",
    )
    assert ("immutable" in response["Cache-Control"], response.cookies) == (True, {})
    rebrand(staff, name="Renamed")
    assert first in client.get("/").text
    brand._current = brand.Brand()  # As on a server that has not yet seen it.
    assert client.get(first).content == response.content
    rebrand(staff, saved(halves((40, 40))))
    assert (client.get(first).status_code, first in client.get("/").text) == (404, False)
    rebrand(staff, remove_logo="on")
    assert (Branding.objects.get().logo, "/own/" in client.get("/").text) == (b"", False)


def test_with_no_logo_the_usual_icon_takes_the_accent(staff, client):
    rebrand(staff, accent="#1d4ed8")
    icon = opened(client.get(brand.current().favicon_url).content)
    assert icon.getpixel((32, 4)) == (0x1D, 0x4E, 0xD8, 255)


@pytest.mark.parametrize("name", ['A, "B" <c@d>\\', "Zoë, " + "広場" * 12, "Owls\r\nBcc: x@y.test"])
def test_mail_comes_from_the_name_which_can_add_no_header(staff, ada, mailoutbox, settings, name):
    settings.DEFAULT_FROM_EMAIL = "Plaza <plaza@plaza.test>"
    rebrand(staff, name=name, contact="https://plaza.test/us")
    name = " ".join(name.split())
    sign_up(Client(), "bo", email="bo@plaza.test")
    item = PendingMail(player=ada.player, kind="friend", facts={"player": ada.player.pk}, url="/")
    mail_message.compose(ada.player, "ada@plaza.test", [item]).send()
    for mail in mailoutbox:
        sent = message_from_bytes(mail.message().as_bytes(), policy=policy.default)
        [sender] = sent["From"].addresses
        assert sender.display_name.replace(" ", "") == name.replace(" ", "")  # Folding adds one.
        assert (sender.addr_spec, sent["Bcc"]) == ("plaza@plaza.test", None)
        assert sanitize_address(mail.from_email, "utf-8").endswith("<plaza@plaza.test>")
        assert (f"{name}\nhttps://plaza.test/us" in mail.body, "Plaza" in mail.body) == (
            True,
            False,
        )
    assert [mail.subject.startswith(f"{name}: ") for mail in mailoutbox] == [True, False]


def test_a_sender_that_the_operator_named_stays(settings):
    settings.DEFAULT_FROM_EMAIL = "Desk <desk@plaza.test>"
    assert brand.Brand("Owl Hall").sender == "Desk <desk@plaza.test>"


def test_link_previews_calendars_and_authenticators_follow(staff, ada, bo):
    match = Match.objects.get(pk=play_out(ada.open_table(bo, game="cities")))
    before = pictures.png(match, match.load_seats(), "test")
    rebrand(staff, saved(halves()), name="Owls & Co", accent="#1d4ed8")
    assert 'og:site_name" content="Owls &amp; Co"' in staff.get(match.get_absolute_url()).text
    assert ">Owls &amp; Co<" in pictures.svg(match, match.load_seats())
    after = pictures.png(match, match.load_seats(), "test")
    assert opened(before).getpixel((35, 52))[:3] != opened(after).getpixel((35, 52))[:3] == RED
    assert b"X-WR-CALNAME:Owls & Co: ada" in private_calendar.feed(ada.player, "")
    sign_up(pages := Client(), "cy")
    confirm(pages)
    totp = pages.get("/accounts/security/totp/activate/").context["totp_url"]
    passkey = pages.get("/accounts/security/webauthn/add/").context["js_data"]["creation_options"]
    assert totp.endswith("issuer=Owls%20%26%20Co")
    assert passkey["publicKey"]["rp"]["name"] == "Owls & Co"
