"""The wheel, unpacked far from the checkout, is the whole product."""

import configparser
import json
import os
import re
import subprocess
import sys
import zipfile

import httpx
import pytest

from games.rules.registry import GAMES
from tests.support.server import ROOT, Server


def test_the_wheel_serves_pages_and_plays(tmp_path):
    pytest.importorskip("hatchling", reason="hatchling is not installed")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    installed = tmp_path / "installed"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(installed)
    points = configparser.ConfigParser()
    points.read(next(installed.glob("*.dist-info/entry_points.txt")))
    module, function = points["console_scripts"]["plaza"].split(":")
    plaza = (sys.executable, "-c", f"import {module}; {module}.{function}()")

    arena = [*plaza, "arena", "cities", "--bots", "easy,easy", "--matches", "1", "--json"]
    settings = {"PATH": os.environ["PATH"], "PYTHONPATH": installed, "PLAZA_DATA_DIR": tmp_path}
    played = subprocess.run(arena, cwd=tmp_path, env=settings, check=True, capture_output=True)
    assert len(json.loads(played.stdout)["bots"]) == 2

    with Server(tmp_path, {"PYTHONPATH": str(installed)}, plaza) as server:
        (ada,) = server.players(1)
        for game in GAMES:
            match = ada.open_table(game=game, bots=["easy"])
            assert ada.play(match)["status"] == "finished"
            with httpx.Client(base_url=server.url, trust_env=False) as browser:
                page = browser.get(f"/matches/{match}/").text
                files = [
                    f"/static/games/{game}/board.js",
                    *re.findall(r'"(/static/[^"#]+\.\w+)', page),
                ]
                assert len(files) > 2
                assert {browser.get(file).status_code for file in files} == {200}
