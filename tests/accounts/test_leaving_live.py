"""Deleting an account on a real server, as its sockets, a partner and a mirror see it."""

import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.server import ROOT
from tests.support.social import members, submit


def mirrored(server, path, match):
    command = [sys.executable, ROOT / "examples" / "mirror.py", server.url, path]
    subprocess.run(command, env={"no_proxy": "*"}, check=True, capture_output=True)
    with closing(sqlite3.connect(path)) as db:
        return db.execute("SELECT detail FROM matches WHERE id = ?", [match]).fetchone()[0]


def test_sockets_close_the_partner_finishes_and_a_mirror_forgets(server, tmp_path):
    leaver, partner = members(server, 2)
    old = leaver.open_table(partner, game="link-city")
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda player: player.play(old), (leaver, partner)))
    assert leaver.name in mirrored(server, tmp_path / "mirror", old)

    running = leaver.open_table(partner, game="link-city")
    cookie = {"Cookie": f"sessionid={leaver.cookies['sessionid']}"}
    with leaver.news() as program, leaver.socket(running, additional_headers=cookie) as page:
        assert (program.receive()["type"], page.receive()["type"]) == ("ready", "view")
        submit(leaver, "/accounts/data/delete/", name=leaver.name, for_good="on")
        for socket in (program, page):
            assert socket.receive_until(lambda message: message["type"] == "error")
            with pytest.raises(ConnectionClosed, match="4401"):
                socket.receive()

    partner.play(running)
    for match in (old, running):
        copy = mirrored(server, tmp_path / "mirror", match)
        assert leaver.name not in copy
        assert f"Former player {leaver.number}" in copy
