import gzip

import pytest
from asgiref.sync import async_to_sync

from accounts.lib.client_address import behind_proxies, network_of
from tests.support.history import quick

GZIP = {"Accept-Encoding": "gzip"}
ELSEWHERE = {"Origin": "https://stats.example"}


def content(response):
    return b"".join(response) if response.streaming else response.content


@pytest.mark.parametrize("path", ["/api/v1/games/", "/words.js", "/static/site/css/base.css"])
def test_text_is_compressed_and_not_sent_twice(stranger, path):
    plain, packed = stranger.http.get(path), stranger.http.get(path, headers=GZIP)
    assert gzip.decompress(content(packed)) == content(plain)
    assert "Accept-Encoding" in plain["Vary"]
    again = stranger.http.get(path, headers=GZIP | {"If-None-Match": packed["ETag"]})
    assert (again.status_code, content(again)) == (304, b"")


def test_a_poll_is_answered_304_until_there_is_news(ada, bo, stranger):
    headers = ELSEWHERE | {"If-None-Match": stranger.get("matches/")["ETag"]}
    same = stranger.http.get("/api/v1/matches/", headers=headers)
    assert (same.status_code, same["Access-Control-Allow-Origin"]) == (304, "*")
    quick(ada, bo)
    assert stranger.http.get("/api/v1/matches/", headers=headers).status_code == 200


def test_what_is_not_compressed(ada, stranger):
    def packed(client, path, **headers):
        response = client.get(path, headers=GZIP | headers)
        assert response.status_code in (200, 206)
        return response.has_header("Content-Encoding")

    assert packed(ada.browser(), "/lobby/", sec_fetch_site="same-origin")
    assert packed(stranger.browser(), "/lobby/", sec_fetch_site="cross-site")
    assert not packed(ada.browser(), "/lobby/", sec_fetch_site="cross-site")
    assert not packed(stranger.browser(), "/accounts/login/")
    assert not packed(stranger.http, "/static/site/fonts/figtree.woff2")
    assert not packed(stranger.http, "/static/site/css/base.css", range="bytes=0-999")
    assert not packed(stranger.http, "/lobby/", **{"Accept-Encoding": "gzip;q=0, br"})


def test_other_sites_may_read_the_api_as_nobody(stranger):
    answer = stranger.http.get("/api/v1/matches/export/", headers=ELSEWHERE)
    assert answer["Access-Control-Allow-Origin"] == "*"
    assert answer["Access-Control-Expose-Headers"] == "ETag, Plaza-Last-Cursor, Retry-After"
    assert not answer.has_header("Access-Control-Allow-Credentials")
    asking = ELSEWHERE | {"Access-Control-Request-Method": "GET"}
    allowed = stranger.http.options("/api/v1/matches/", headers=asking)
    assert "if-none-match" in allowed["Access-Control-Allow-Headers"]
    assert "POST" not in allowed["Access-Control-Allow-Methods"]
    page = stranger.http.get("/lobby/", headers=ELSEWHERE)
    assert not page.has_header("Access-Control-Allow-Origin")


@pytest.mark.parametrize("door", ["http", "websocket"])
@pytest.mark.parametrize(
    ("proxies", "forwarded", "counted"),
    [
        (0, ["192.0.2.1"], "127.0.0.1"),
        (1, [], "127.0.0.1"),
        (1, ["192.0.2.66, 192.0.2.1"], "192.0.2.1"),
        (1, ["192.0.2.66", "192.0.2.1:5000"], "192.0.2.1"),
        (2, ["192.0.2.66, 192.0.2.1, 198.51.100.1"], "192.0.2.1"),
        (2, ["192.0.2.66"], "127.0.0.1"),
        (1, ["192.0.2.66, unknown"], "127.0.0.1"),
        (1, ["[2001:db8:0:1::9]:443"], "2001:db8:0:1::/64"),
        (1, ["::ffff:192.0.2.1"], "192.0.2.1"),
    ],
)
def test_who_a_request_is_counted_against(settings, door, proxies, forwarded, counted):
    settings.PROXIES, seen = proxies, []

    async def inner(scope, receive, send):
        seen.append(network_of(scope["client"][0]))

    headers = [(b"x-forwarded-for", value.encode()) for value in forwarded]
    scope = {"type": door, "client": ("127.0.0.1", 1), "headers": headers}
    async_to_sync(behind_proxies(inner))(scope, None, None)
    assert seen == [counted]
