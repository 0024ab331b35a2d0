"""A site by invitation with an OpenID provider, under the real content security policy."""

import pytest

from tests.browser.access import axe
from tests.browser.visitor import expect
from tests.support.openid_provider import OpenIDProvider
from tests.support.server import site

_INVITE = """
from datetime import timedelta
from accounts.authentication import sign_up
from accounts.models import Player
print(sign_up.invite(Player.objects.create_user("boss", is_staff=True), "Owls", 1, timedelta(1)))
"""


@pytest.fixture
def server(tmp_path):
    with OpenIDProvider() as owl, site(tmp_path, PLAZA_SIGN_UP="invitation", **owl.env) as running:
        yield running
    assert not running.errors(), running.log.read_text()


def through_owl(visitor):
    visitor.button("Continue with Owl ID").click()
    visitor.page.locator("[name=person]").fill("ada")
    visitor.press("Allow")


@pytest.mark.slow
def test_someone_invited_signs_up_through_a_provider_and_comes_back(server, visit):
    ada = visit(phone=True)
    ada.page.goto(server.manage("shell", "-v0", "-c", _INVITE).stdout.strip())
    through_owl(ada)
    expect(ada.page.get_by_label("Username")).to_have_value("ada")
    assert axe.faults(ada.page) == []
    ada.press("Sign up")
    ada.page.goto("/accounts/connections/")
    expect(ada.page.get_by_text("It is your only way in")).to_be_visible()
    assert axe.faults(ada.page) == []

    again = visit()
    again.page.goto("/daily/cities/")
    again.press("Play today’s deal")
    expect(again.page.get_by_text("This site takes no guests")).to_be_visible()
    through_owl(again)
    expect(again.page.get_by_role("link", name="ada", exact=True)).to_be_visible()
    assert again.page.url.endswith("/daily/cities/")
