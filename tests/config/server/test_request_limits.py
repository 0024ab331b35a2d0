import http.client
import json

import pytest

CALCULATOR = "/api/v1/games/two-cities/score/"


def answer(server, headers, sent=b"", method="POST", path=CALCULATOR):
    """What the server says to a request that may be unfinished."""
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.putrequest(method, path)
    for name, value in headers.items():
        connection.putheader(name, value)
    connection.endheaders(sent)
    with connection.getresponse() as response:
        body = json.load(response)
    connection.close()
    return response.status, body.get("code")


@pytest.mark.parametrize("more", [{}, {"Expect": "100-continue"}])
def test_a_huge_body_is_refused_before_it_is_sent(server, more):
    assert answer(server, {"Content-Length": 200_000_000, **more}) == (413, "too_large")


def test_chunks_are_refused_before_they_end(server):
    chunks = (b"1000\r\n" + b" " * 0x1000 + b"\r\n") * 17
    assert answer(server, {"Transfer-Encoding": "chunked"}, chunks) == (413, "too_large")


@pytest.mark.parametrize(
    ("size", "expected"),
    [(65_536, (200, None)), (65_537, (413, "too_large")), (20_000_000, (413, "too_large"))],
)
def test_a_client_that_sends_everything_first_gets_its_answer(server, size, expected):
    body = b'{"cities": ["S"]}'.ljust(size)
    assert answer(server, {"Content-Length": size}, body) == expected


@pytest.mark.parametrize("label", ["a/b; x*=nothing''%41", "text/plain; charset=zlib"])
def test_an_encoding_that_cannot_be_read_is_refused(server, label):
    asked = answer(
        server, {"Content-Type": label}, method="GET", path="/api/v1/matches/?player=%41"
    )
    assert asked == (400, "invalid")


def test_a_client_cannot_move_the_root(server):
    headers = {"Daphne-Root-Path": b"/\xff"}
    assert answer(server, headers, method="GET", path="/api/v1/tables/") == (200, None)


def test_a_socket_from_another_site_is_told_why(server):
    headers = {"Upgrade": "websocket", "Origin": "https://elsewhere.example"}
    assert answer(server, headers, method="GET", path="/ws/lobby/") == (403, "foreign_origin")


@pytest.mark.parametrize(
    ("path", "size", "status", "words"),
    [
        ("/events/cup/console/roster/", 1_000_000, 403, "<h1>"),  # Read, and then found unsigned.
        ("/events/cup/console/roster/", 1_100_000, 413, "A file may hold at most 1024 KB."),
        ("/events/cup/console/settings/", 70_000, 413, "A request may hold at most 64 KB."),
    ],
)
def test_only_a_roster_may_be_larger_and_a_browser_gets_a_page(server, path, size, status, words):
    files, accept = {"file": b"x" * size}, {"Accept": "text/html"}
    page = server.client().http.post(server.url + path, files=files, headers=accept)
    assert (page.status_code, page.headers["Content-Type"][:9]) == (status, "text/html")
    assert words in page.text
