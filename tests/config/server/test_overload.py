"""A real server on which no page can have its turn."""

import re
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from config.environment import ROOT
from tests.support.server import site
from tests.support.waiting import until

pytestmark = pytest.mark.sqlite_only

# `GET games/` stays at work while the file `hold` exists.
_HOLDING = f"""
import os, pathlib, sys, time, uuid
sys.path.insert(0, {str(ROOT)!r})
from accounts.signals import site_starting
from config.cli import main
folder = pathlib.Path(os.environ["HELD_IN"])
def patch(**_):
    from accounts.lib import admission
    from config.server import http_handler
    from games.api.games import Games
    admission.SLOW_SECONDS = 3600
    http_handler.READ_TIMEOUT = http_handler.WRITE_TIMEOUT = 0.1
    initial = Games.initial
    def held(*args, **kwargs):
        (folder / f"held-{{uuid.uuid4()}}").touch()
        while (folder / "hold").exists():
            time.sleep(0.01)
        initial(*args, **kwargs)
    Games.initial = held
site_starting.connect(patch)
main()
"""


def test_pages_and_sign_ins_get_503_while_play_goes_on(tmp_path):
    program = sys.executable, "-c", _HOLDING
    with site(tmp_path, program, HELD_IN=str(tmp_path)) as server, ThreadPoolExecutor() as pool:
        (ada,), hold = server.players(1), tmp_path / "hold"
        match = ada.open_table(bots=["easy", "easy"])
        style = re.search(r'/static/[^"]+\.css', ada.http.get(f"{server.url}/lobby/").text)[0]

        def files():
            asked = [{"Accept-Encoding": name} for name in ("gzip", "identity")]
            sent = [ada.http.get(server.url + style, headers=headers) for headers in asked]
            return [(each.headers.get("Content-Encoding"), each.text) for each in sent]

        first = files()
        hold.touch()
        try:
            held = [pool.submit(server.client().get, "games/") for _ in range(2)]
            until(lambda: len(list(tmp_path.glob("held-*"))) == 2)
            page = ada.http.get(f"{server.url}/lobby/")
            sign_in = ada.http.post(f"{server.url}/accounts/login/")
            export = ada.http.get("matches/export/")
            view = ada.view(match)
            moved = ada.post(f"matches/{match}/moves/", turn=view["turn"], move=view["legal"][0])
            played_on = ada.play(match, moves=moved["turn"] + 2)
            repeated = files()
            health = ada.http.get(f"{server.url}/readyz")
        finally:
            hold.unlink()
        assert all(each.result() for each in held)
        assert ada.http.get(f"{server.url}/lobby/").status_code == 200

    for refused in (page, sign_in, export):
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "5")
    assert repeated == first == [("gzip", first[0][1]), (None, first[0][1])]
    assert "very busy" in page.text
    assert (page.headers["Refresh"], sign_in.headers.get("Refresh")) == ("5", None)
    assert export.json()["code"] == "unavailable"
    assert (played_on["turn"], health.status_code) == (view["turn"] + 3, 200)
    assert not server.errors()
