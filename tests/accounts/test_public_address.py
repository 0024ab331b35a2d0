"""A site with an HTTPS address, and nothing said of proxies."""

import httpx
import pytest
from asgiref.sync import async_to_sync

from accounts.lib.client_address import behind_proxies
from tests.support.cast import play_out
from tests.support.entrance import PASSWORD
from tests.support.server import site, with_limit

PUBLIC = "https://plaza.test"


def test_every_absolute_link_takes_the_public_address(ada, bo, settings):
    settings.SITE_URL = PUBLIC
    private, finished = ada.open_table(seats=2, private=True), play_out(ada.open_table(bo))
    ada.open_table(seats=2), ada.open_table(seats=2)
    assert ada.get("tables/", limit=1).json()["next"].startswith(f"{PUBLIC}/api/v1/tables/?")
    pages = {match: ada.browser().get(f"/matches/{match}/").text for match in (private, finished)}
    assert f"{PUBLIC}/matches/{private}/?invitation=" in pages[private]
    assert f"{PUBLIC}/matches/{finished}/picture.png" in pages[finished]
    assert "testserver" not in "".join(pages.values())


@pytest.mark.parametrize("door", ["http", "websocket"])
@pytest.mark.parametrize(
    ("peer", "counted"),
    [("127.0.0.1", "192.0.2.1"), ("172.18.0.2", "192.0.2.1"), ("203.0.113.9", "203.0.113.9")],
)
def test_only_a_near_caller_is_taken_for_the_proxy(settings, door, peer, counted):
    settings.PROXIES, settings.PROXY_ASSUMED, seen = 1, True, []

    async def inner(scope, receive, send):
        seen.append(scope["client"][0])

    headers = [(b"x-forwarded-for", b"192.0.2.66, 192.0.2.1")]
    scope = {"type": door, "client": (peer, 1), "headers": headers}
    async_to_sync(behind_proxies(inner))(scope, None, None)
    assert seen == [counted]


def test_one_persons_wrong_passwords_lock_out_nobody_else(tmp_path):
    program = with_limit("accounts.authentication.limits:WRONG_PASSWORDS", 3)
    with site(tmp_path, program, PLAZA_URL=PUBLIC, PLAZA_THROTTLE="on") as server:

        def locked(forwarded, name):
            key = "c" * 32
            sent = {"X-Forwarded-For": forwarded, "Cookie": f"csrftoken={key}", "X-CSRFToken": key}
            fields = {"login": name, "password": PASSWORD}
            page = httpx.post(
                f"{server.url}/accounts/login/", data=fields, headers=sent, timeout=60
            )
            assert page.status_code == 200
            return "Too many" in page.text

        assert any(locked(f"198.51.100.{n}, 192.0.2.1", f"p{n}") for n in range(25))
        assert not locked("192.0.2.2", "ada")
