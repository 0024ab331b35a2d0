"""Each example, run as its reader would run it, against a real server."""

import csv
import json
import os
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from importlib.util import find_spec
from threading import Timer

import pytest

from tests.support.needs import missing
from tests.support.server import ROOT, site
from tests.support.waiting import until

pytestmark = pytest.mark.sqlite_only

ENV = os.environ | {"no_proxy": "*"}


def command(name, server, *arguments):
    # With -S nothing but the standard library can be imported.
    alone = ["-S"] if name in ("mirror", "check_deal") else []
    return [sys.executable, *alone, ROOT / "examples" / f"{name}.py", server.url, *arguments]


def run(*words):
    done = subprocess.run(command(*words), env=ENV, capture_output=True, text=True, timeout=120)
    return done.returncode, done.stdout + done.stderr


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A site with a match of two seats and one of three."""
    with site(tmp_path_factory.mktemp("examples")) as server, ThreadPoolExecutor() as pool:
        token = server.manage("add_player", "steward", "--staff").stdout.split()[-1]
        steward = server.client("steward", token)
        empty = run("mirror", server, server.folder / "empty.sqlite3")
        assert empty == (0, "0 matches\n")
        (player,) = server.players(1)
        matches = [player.open_table(bots=["easy"] * bots) for bots in (1, 2)]
        list(pool.map(player.play, matches))
        yield server, steward, matches


def test_each_is_short():
    lengths = [len(path.read_text().splitlines()) for path in (ROOT / "examples").glob("*.py")]
    assert len(lengths) == 4
    assert max(lengths) < 60


def test_the_deal_is_checked(played):
    server, _, matches = played
    for match, hands in zip(matches, (12, 9), strict=True):
        assert run("check_deal", server, match) == (0, f"All {hands} hands came from the seed.\n")
    assert run("check_deal", server, match, "0" * 64)[0] == 1


def test_the_scores_are_plotted(played, tmp_path):
    if not (find_spec("pandas") and find_spec("matplotlib")):
        missing("pandas and matplotlib")
    server, steward, _ = played
    status, printed = run("plot_scores", server, "two-cities", tmp_path / "scores.png")
    assert status == 0, printed
    counted = [match for match in steward.get("matches/")["results"] if not match["voided"]]
    winning = [seat["score"] for match in counted for seat in match["seats"] if seat["place"] == 1]
    first = next(csv.DictReader(printed.splitlines()))
    assert float(first["mean"]) == pytest.approx(sum(winning) / len(winning), abs=0.06)
    assert (tmp_path / "scores.png").read_bytes().startswith(b"\x89PNG")


def test_the_mirror_follows_a_correction(played, tmp_path):
    (server, steward, matches), path = played, tmp_path / "history.sqlite3"
    assert run("mirror", server, path) == (0, "2 matches\n")
    steward.post(f"matches/{matches[0]}/rulings/", action="void", reason="To see it mirrored.")
    for _ in range(2):
        assert run("mirror", server, path) == (0, "2 matches\n")
    with closing(sqlite3.connect(path)) as db:
        copy = [json.loads(row[0]) for row in db.execute("SELECT detail FROM matches")]
    assert copy == [json.loads(line) for line in steward.http.get("matches/export/").iter_lines()]
    assert [match["voided"] for match in copy] == [False, True]


def test_the_bot_plays_every_game_at_once_through_a_restart(own_server):
    server = own_server
    (bot,) = server.players(1)
    bot.post("me/bot/")
    games = {"two-cities": 2, "cities": 1, "link-city": 2}
    matches = {bot.open_table(game=game, bots=["easy"] * bots) for game, bots in games.items()}
    env = ENV | {"PLAZA_TOKEN": bot.token}
    with subprocess.Popen(command("bot", server), env=env, stdout=subprocess.PIPE) as program:
        (stuck := Timer(240, program.kill)).start()
        try:
            until(lambda: any(bot.view(match)["turn"] for match in matches))
            program.send_signal(signal.SIGSTOP)  # Or it might finish a match first.
            assert all(bot.view(match)["status"] == "playing" for match in matches)
            server.stop(signal.SIGKILL)
            program.send_signal(signal.SIGCONT)
            server.start()
            assert {program.stdout.readline()[:10].decode() for _ in matches} == matches
        finally:
            stuck.cancel()
            program.kill()
