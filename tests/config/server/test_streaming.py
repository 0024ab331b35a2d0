"""Exports and limits on a real server, where Daphne and the sockets' buffers have their say."""

import json
import os
import uuid

import pytest

from tests.support.server import Server, site, with_limit
from tests.support.waiting import until

pytestmark = pytest.mark.postgresql_only

ALLOWANCE = 600

MATCHES = 800
PLAIN = {"Accept-Encoding": "identity"}

# 40 MB, which is far more than the buffers of a connection hold.
_FILL = f"""
from django.utils import timezone
from games.models import HistoryHead, Match, Transcript
same = dict(game="cities", rules_version=1, seat_count=0, seed="00", rated=False, private=False)
same |= dict(status="finished", finished_at=timezone.now())
Transcript.objects.bulk_create(
    Transcript(match=match, moves='["' + "x" * 50_000 + '"]')
    for match in Match.objects.bulk_create(
        Match(id=f"m{{n}}", history_position=n, **same) for n in range(1, {MATCHES} + 1)
    )
)
HistoryHead.objects.update_or_create(pk=1, defaults=dict(position={MATCHES}))
"""


@pytest.fixture(scope="module")
def big(tmp_path_factory):
    program = with_limit("accounts.lib.rate_limits:ANONYMOUS_REQUESTS", ALLOWANCE)
    with site(
        tmp_path_factory.mktemp("big"), program, PLAZA_THROTTLE="on", PLAZA_PROXIES="1"
    ) as server:
        server.manage("shell", "-c", _FILL)
        yield server
    assert not server.errors(), server.log.read_text()


def coming_from(address):
    return {"X-Forwarded-For": f"{uuid.uuid4()}, {address}"}


def test_a_reader_that_waits_holds_the_export_back(big):
    slow, quick = big.client().http, big.client().http
    with slow.stream("GET", "matches/export/", headers=PLAIN) as waiting:
        whole = quick.get("matches/export/")
        assert (whole.headers["Content-Encoding"], whole.text.count("\n")) == ("gzip", MATCHES)
        big.manage(
            "shell",
            "-c",
            f"from games.play import writer; writer.correct('m{MATCHES}', True, None)",
        )
        lines = waiting.read().splitlines()
    # Had the server run ahead, it would have read this match before it was voided.
    last = json.loads(lines[-1])
    assert (len(lines), last["voided"]) == (MATCHES, True)
    assert last["cursor"] == waiting.headers["Plaza-Last-Cursor"]


def test_a_dropped_export_gives_back_its_place_and_its_connection(big):
    http, headers = big.client().http, PLAIN | coming_from("192.0.2.1")

    def begin_and_drop():
        with http.stream("GET", "matches/export/", headers=headers) as response:
            assert response.status_code in (200, 429)
            return next(response.iter_raw()) and response.status_code == 200

    for _ in range(18):  # More than the pool has connections.
        until(begin_and_drop)


def test_one_allowance_serves_http_and_sockets_and_every_process_on_redis(big):
    shared = {k: big.env[k] for k in big.env if k.startswith("PLAZA") or k.endswith("_URL")}
    stranger = big.client()

    def status(client, address):
        return client.http.get("games/", headers=coming_from(address)).status_code

    def first_message(client, address):
        with client.socket("nothing", additional_headers=coming_from(address)) as socket:
            return socket.receive()["code"]

    def used_up(other):
        # All over again if a new minute, with a new allowance, has just begun.
        for n in range(ALLOWANCE + 1):
            if status(stranger, f"2001:db8::{n}") == 429:
                break
        answers = status(other, "2001:db8::f"), first_message(other, "2001:db8::f")
        return answers == (429, "throttled")

    if "DATABASE_URL" in os.environ:
        with Server(big.folder, shared, big.program) as second:
            until(lambda: used_up(second.client()), 180)
    else:
        until(lambda: used_up(stranger), 180)
    assert status(stranger, "2001:db8:0:1::1") == 200
    assert first_message(stranger, "2001:db8:0:1::1") == "not_found"
