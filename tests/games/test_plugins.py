"""Games are found by their entry points, and a broken one stops the start with its name."""

import re
import shutil
import subprocess
import sys

import pytest

from games import plugins
from games.boards import registry as boards
from games.bots import registry as bots
from games.rules import registry as rules
from games.rules.protocol import IllegalMove
from tests.support.server import ROOT, Server

SLUG = "market-day"


@pytest.fixture
def example(tmp_path, monkeypatch):
    """A copy of the example game on the path, as if pip had put it there."""
    shutil.copytree(ROOT / "examples/game/market_day", tmp_path / "market_day")
    declare(tmp_path, f"{SLUG} = market_day")
    monkeypatch.syspath_prepend(tmp_path)
    plugins.packages.cache_clear()
    yield tmp_path / "market_day"
    plugins.packages.cache_clear()
    for name in [name for name in sys.modules if name.partition(".")[0] == "market_day"]:
        del sys.modules[name]


def declare(folder, line):
    (info := folder / "outside-1.dist-info").mkdir(exist_ok=True)
    (info / "METADATA").write_text("Name: outside\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[plaza.games]\n{line}\n")


def load():
    game = rules._load(SLUG)
    bots.check(SLUG)
    return game, boards._load(SLUG)


def test_the_built_in_games_keep_their_order():
    assert list(rules.GAMES) == list(boards.BOARDS) == ["two-cities", "cities", "link-city"]


def test_an_outside_game_loads(example):
    game, board = load()
    assert (game.slug, board.title, plugins.folder(SLUG)) == (SLUG, "Market Day", example)


def test_a_checkout_that_is_also_installed_has_each_game_once(example):
    declare(example.parent, "cities = games.builtin.cities")
    assert sorted(plugins.packages()) == sorted(rules.GAMES)


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("cities = market_day", "both market_day and games.builtin.cities use that slug"),
        ("Market_Day = market_day", "small letters, digits and hyphens"),
        (f"{'m' * 31} = market_day", "up to 30"),
        (f"{SLUG} = market_day:GAME", "must name a package"),
        (f"{SLUG} = nowhere", "No module named 'nowhere'"),
        (f"{SLUG} = games.builtin.cities", "another slug, 'cities'"),
    ],
)
def test_a_bad_entry_point_is_named(example, line, problem):
    declare(example.parent, line)
    with pytest.raises(plugins.PluginError, match=f"(?s)'{line.split()[0]}'.*{problem}"):
        load()


@pytest.mark.parametrize(
    ("file", "old", "new", "problem"),
    [
        ("rules.py", "GAME =", "OTHER =", "market_day.rules must define GAME"),
        ("rules.py", "range(2, 5)", "range(1, 5)", "seats must be from 2 to 7"),
        ("rules.py", "range(2, 5)", "range(2, 9)", "seats must be from 2 to 7"),
        ("rules.py", "{1: MarketDay()}", "{}", "no version"),
        ("rules.py", "luck=8.9", "luck=0", "luck must be above 0"),
        ("rules.py", "luck=8.9", "luck=8.9, bot_ratings={}", "bot_ratings"),
        ("rules.py", "DAYS = 6", "DAYS = 6 / 0", "rules.py.*ZeroDivisionError"),
        ("bots.py", ', "normal": normal', "", "levels easy, normal"),
        ("bots.py", "def easy", "def easy def", "bots.py.*SyntaxError"),
        ("board.py", "usual_seats=3", "usual_seats=5", "usual_seats"),
        ("board.py", '"points"', '"titles"', "figures has an id that is taken"),
        ("board.py", "BOARD =", "OTHER =", "market_day.board must define BOARD"),
    ],
)
def test_a_broken_game_is_named(example, file, old, new, problem):
    (example / file).write_text((example / file).read_text().replace(old, new))
    with pytest.raises(plugins.PluginError, match=f"(?s)'{SLUG}'.*{problem}"):
        load()


@pytest.mark.slow
def test_a_missing_file_stops_the_server_with_one_line(example, tmp_path):
    (cover := example / f"static/games/{SLUG}/cover.svg").unlink()
    done = Server(tmp_path, {"PYTHONPATH": str(tmp_path)}).manage("check", check=False)
    assert done.returncode == 1
    assert done.stderr == f"{plugins.PluginError(SLUG, f'{cover} is missing.')}\n"


def test_a_code_that_the_board_has_no_words_for_is_still_an_error_in_words():
    words = boards.in_words("cities", IllegalMove("too_far", steps=3))
    assert words == "The rules do not allow that: too_far steps=3."


def test_the_sdk_loads_no_django():
    check = "import sys, games.sdk, games.rules.registry; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT).returncode == 0


def test_no_shared_file_names_a_game():
    # "cities" alone is also a plain word.
    named = re.compile(r"""two.cities|link.city|["'/.]cities["'/.]""", re.IGNORECASE)
    shared = [
        path
        for folder in ("accounts", "config", "games", "leaderboards", "templates")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".html", ".svg", ".css", ".js")
        and not path.is_relative_to(ROOT / "games/builtin")
    ]
    assert shared
    assert [path for path in shared if named.search(path.read_text())] == []
