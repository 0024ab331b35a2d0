"""Deleting an account, as its sockets and a mirror see it."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator

from accounts.authentication.sockets import identify
from games.consumers.routing import routes
from tests.support.cast import Person
from tests.support.entrance import delete
from tests.support.history import quick
from tests.support.server import ROOT


@async_to_sync
async def closing_code(leaver, cookie):
    headers = [(b"host", b"localhost"), (b"cookie", cookie.encode())]
    socket = WebsocketCommunicator(identify(URLRouter(routes)), "/ws/me/", headers=headers)
    await socket.connect(60)
    assert await socket.receive_json_from(60) == {"type": "ready"}
    await sync_to_async(delete)(leaver)
    assert "closed" in (await socket.receive_json_from(60))["detail"]
    closed = await socket.receive_output(60)
    await socket.disconnect()
    return closed["code"]


def test_a_browsers_socket_is_closed(transactional_db):
    leaver = Person("zephyr")
    assert closing_code(leaver, f"sessionid={leaver.browser().session.session_key}") == 4401


@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
def test_the_example_mirror_forgets_the_name(transactional_db, live_server, tmp_path):
    def mirrored():
        command = [sys.executable, ROOT / "examples" / "mirror.py", live_server.url, tmp_path / "m"]
        subprocess.run(command, env={"no_proxy": "*"}, check=True, timeout=60)
        with closing(sqlite3.connect(tmp_path / "m")) as db:
            return [detail for (detail,) in db.execute("SELECT detail FROM matches")]

    leaver = Person("zephyr")
    quick(leaver, Person("bo"))
    assert "zephyr" in mirrored()[0]
    delete(leaver)
    (copy,) = mirrored()
    assert "zephyr" not in copy
    assert leaver.player.former_name in copy
