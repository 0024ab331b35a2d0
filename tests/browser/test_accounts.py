import json
import re

import pytest

from games.boards.registry import BOARDS
from tests.browser.visitor import expect
from tests.support.entrance import code_for, link_in
from tests.support.waiting import until

PASSWORD = "bricks and mortar"


def confirm(visitor):
    visitor.page.get_by_label("Password").fill(PASSWORD)
    visitor.press("Confirm")


def sign_out(visitor, site=""):
    visitor.page.goto(f"{site}/accounts/logout/")
    visitor.press("Sign out")
    visitor.follow("Sign in")


def give_password(visitor):
    visitor.page.get_by_label("Username").fill(visitor.name)
    visitor.page.get_by_label("Password").fill(PASSWORD)
    visitor.press("Sign in")


def signed_in(visitor):
    expect(visitor.page.get_by_role("link", name=visitor.name, exact=True)).to_be_visible()


@pytest.mark.parametrize("game", BOARDS)
def test_a_stranger_has_a_move_to_make_after_one_click(visit, game):
    guest = visit(phone=True)
    guest.page.goto("/")
    guest.box(str(BOARDS[game].title)).get_by_text("Play against bots").click()
    expect(guest.page.locator("#status-bar.my-move")).to_be_visible()
    assert guest.fits_the_screen()


def test_from_guest_to_member_to_gone(visit, server):
    ana = visit(phone=True)
    ana.page.goto("/")
    ana.page.get_by_text("Play against bots").first.click()
    ana.pick()
    match = ana.page.url
    ana.follow("Sign up")
    ana.page.get_by_label("Email").fill(f"{ana.name}@plaza.test")
    ana.fill_in_sign_up().page.goto(match)
    ana.page.locator(".rack.place").wait_for()

    # With no EMAIL_URL, a worker prints the mail.
    mail = rf"(?s)To: {ana.name}@plaza\.test.*?/accounts/\S+\s"
    ana.page.goto(link_in(until(lambda: re.search(mail, server.log.read_text()))[0]))
    ana.press("Confirm")
    ana.page.goto("/accounts/email/")
    expect(ana.page.get_by_text("Confirmed", exact=True)).to_be_visible()

    ana.follow("My data")
    with ana.page.expect_download() as download:
        ana.follow("Download my data")
    assert json.loads(download.value.path().read_text())["matches"][0]["id"] in match
    ana.follow("Delete my account")
    ana.page.get_by_label("Your password").fill(PASSWORD)
    ana.page.get_by_label("cannot be undone").check()
    ana.press(f"Delete {ana.name}")
    expect(ana.page.get_by_text("Your account is deleted")).to_be_visible()


def test_a_passkey_and_an_app_each_sign_in(visit, server):
    ana = visit()
    page, site = ana.page, f"http://localhost:{server.port}"
    chromium = page.context.new_cdp_session(page)
    chromium.send("WebAuthn.enable")
    traits = dict.fromkeys(("hasResidentKey", "hasUserVerification", "isUserVerified"), True)
    options = {"protocol": "ctap2", "transport": "internal", **traits}
    chromium.send("WebAuthn.addVirtualAuthenticator", {"options": options})

    page.goto("/accounts/login/")
    ana.follow("Open this page on localhost")
    ana.press("Sign in with a passkey")
    expect(page.get_by_role("alert")).to_contain_text("No passkey was used")
    ana.follow("Sign up")
    ana.fill_in_sign_up()
    page.goto(f"{site}/accounts/security/")
    ana.follow("Add a passkey")
    confirm(ana)
    ana.press("Make the passkey")
    expect(page.locator(".codes li")).to_have_count(10)
    ana.follow("Security")
    ana.follow("Set up an app")
    secret = page.locator("#secret").inner_text()
    page.get_by_label("Authenticator code").fill(code_for(secret))
    ana.press("Switch codes on")
    page.get_by_role("link", name="Switch codes off").wait_for()

    sign_out(ana, site)
    ana.press("Sign in with a passkey")
    signed_in(ana)
    sign_out(ana, site)
    give_password(ana)
    ana.press("Use a passkey instead")
    signed_in(ana)
    sign_out(ana, site)
    give_password(ana)
    page.get_by_label("Code").fill(code_for(secret, ahead=1))
    ana.press("Sign in")
    signed_in(ana)

    page.goto(f"{site}/accounts/password/change/")
    page.locator("[name=oldpassword]").fill(PASSWORD)
    for field in page.locator("[name^=password]").all():
        field.fill(PASSWORD)
    page.locator("[name=oldpassword]").press("Enter")
    expect(page.get_by_text("Password successfully changed")).to_be_visible()
    sign_out(ana, site)
    ana.press("Sign in with a passkey")
    expect(page.get_by_text("Your password has changed")).to_be_visible()
    give_password(ana)
    ana.press("Use a passkey instead")
    signed_in(ana)
    sign_out(ana, site)
    ana.press("Sign in with a passkey")
    signed_in(ana)
