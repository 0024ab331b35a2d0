"""The wheel, installed far from the checkout, is the whole product, and pip adds a game to it."""

import json
import os
import re
import site
import subprocess
import sys
import sysconfig
import venv
from itertools import product
from pathlib import Path

import pytest

from games import plugins
from games.rules.registry import GAMES
from tests.browser.conftest import PHONE
from tests.browser.visitor import Visitor, expect
from tests.support import chromium
from tests.support.needs import need
from tests.support.server import ROOT, Server
from tests.support.waiting import until

pytestmark = pytest.mark.slow

EXAMPLE, SLUG = ROOT / "examples" / "game", "market-day"


class Installation:
    """An environment of its own, which borrows this one's libraries."""

    def __init__(self, folder):
        self.folder, self.python = folder, folder / "bin" / "python"
        self.plaza = (str(folder / "bin" / "plaza"),)
        venv.create(folder, symlinks=True)
        self.packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
        (self.packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))

    def run(self, *command):
        env = {"PATH": os.environ["PATH"], "PLAZA_DATA_DIR": self.folder / "data"}
        done = subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def pip(self, *arguments):
        self.run(self.python, "-m", "pip", "--isolated", "--no-cache-dir", *arguments)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    pytest.importorskip("hatchling", reason="hatchling is not installed")
    dist = tmp_path_factory.mktemp("dist")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", dist]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    installed = Installation(tmp_path_factory.mktemp("installed"))
    offline = ("--no-index", "--no-deps", "--no-build-isolation", "--no-compile")
    installed.pip("install", *offline, "--ignore-installed", *dist.glob("*.whl"), EXAMPLE)
    return installed


def test_the_wheel_has_every_file_of_the_built_in_games(installed):
    def files(root):
        found = (root / "games/builtin").rglob("*.*")
        return {path.relative_to(root) for path in found if path.suffix != ".pyc"}

    assert files(installed.packages) == files(ROOT)


def test_the_wheel_has_every_catalogue_compiled(installed):
    folders = ["config", *(plugins.packages()[game].replace(".", "/") for game in GAMES)]
    for folder, language, domain in product(folders, ("de", "fr"), ("django", "djangojs")):
        file = f"{folder}/locale/{language}/LC_MESSAGES/{domain}.mo"
        assert (installed.packages / file).read_bytes() == (ROOT / file).read_bytes()


def test_the_example_passes_its_own_tests(installed):
    printed = installed.run(installed.python, "-m", "pytest", "-p", "no:cacheprovider", EXAMPLE)
    assert re.search(r"= \d\d+ passed in", printed)


def test_the_arena_finds_an_outside_game(installed):
    arena = ("arena", SLUG, "--bots", "normal,easy", "--matches", "20", "--json")
    normal, easy = json.loads(installed.run(*installed.plaza, *arena))["bots"]
    assert normal["win_share"] > easy["win_share"]


def test_an_outside_game_is_translated_in_its_own_folder(installed):
    need("gettext", "xgettext")
    installed.run(*installed.plaza, "translate", "fr", "--game", SLUG)
    folder = installed.packages / "market_day/locale/fr/LC_MESSAGES"
    assert 'msgid "Market Day"' in (folder / "django.po").read_text()
    assert 'msgid "Harbour"' in (folder / "djangojs.po").read_text()
    sites = installed.packages / "config/locale/fr/LC_MESSAGES/django.po"
    assert "Market Day" not in sites.read_text()


def test_the_site_plays_every_game_and_outlives_the_outside_one(installed, tmp_path):
    """It uninstalls the example, so it comes last."""
    with Server(tmp_path, {"PATH": ""}, installed.plaza) as server:  # So with no gettext.
        ada, bo = server.players(2)
        assert [game["id"] for game in ada.get("games/")["results"]] == [*GAMES, SLUG]
        for language, words in (("de", "Passwort"), ("fr", "Mot de passe")):
            asking = {"Accept-Language": language}
            html = ada.http.get(f"{server.url}/accounts/login/", headers=asking).text
            assert words in html
            assert "Skip to the content" not in html
        for game in (*GAMES, SLUG):
            match = ada.open_table(game=game, bots=["easy"])
            assert ada.play(match, moves=1)["turn"] == 1
            files = re.findall(r'"(/static/[^"#]+\.\w+)', page(ada, f"/matches/{match}/").text)
            assert any(re.fullmatch(rf"/static/\w{{12}}/games/{game}/board.js", f) for f in files)
            assert all(page(ada, file).content for file in files)

        assert "How do I start?" in page(ada, "/help/").text
        match = ada.open_table(bo, game=SLUG, clock={"bank": 600, "increment": 5})
        assert [clock["running"] for clock in ada.view(match)["clocks"]] == [True, True]
        result = play(match, ada, bo)
        assert len(until(lambda: ada.get(f"matches/{match}/ratings/")["results"])) == 2
        assert page(ada, f"/matches/{match}/picture.png").content.startswith(b"\x89PNG")
        assert "MarketDayView" in ada.get("schema/")["components"]["schemas"]
        for path in ("/lobby/", f"/players/{ada.name}/", f"/leaderboards/{SLUG}/"):
            assert "Market Day" in page(ada, path).text
        standings = play_a_season(ada, bo)
        compare_a_deal(ada, bo)
        play_in_chromium(server)

        server.stop()
        installed.pip("uninstall", "--yes", "plaza-market-day")
        server.start()
        assert [game["id"] for game in ada.get("games/")["results"]] == [*GAMES]
        stored = ada.get(f"matches/{match}/")
        assert (stored["seats"], stored["moves"]) == (result["seats"], result["moves"])
        assert len(ada.get(f"matches/{match}/ratings/")["results"]) == 2
        assert ada.get("leagues/traders/seasons/1/")["divisions"][0]["standings"] == standings
        assert ada.name in page(ada, f"/matches/{match}/").text
        assert ada.http.get(f"matches/{match}/replay/views/").json()["code"] == "game_unavailable"
    assert not server.errors(), server.log.read_text()


def page(client, path):
    response = client.http.get(client.url + path)
    assert response.status_code == 200, path
    return response


def play(match, *players):
    while legal := players[0].view(match)["legal"]:
        for player, move in zip(players, legal, strict=False):
            player.post(f"matches/{match}/moves/", turn=player.view(match)["turn"], move=move)
    return players[0].finished(match)


def compete(path, stages, ada, bo, **terms):
    """Founds a competition for two, and plays its first season or round."""
    kind, slug = path.split("/")
    ada.post(f"{kind}/", slug=slug, name=slug, game=SLUG, seats=2, **terms)
    for player in (ada, bo):
        player.post(f"{path}/join/")
    ada.post(f"{path}/{stages}/")
    for match in bo.get("me/matches/")["results"]:
        play(match["id"], ada, bo)


def play_a_season(ada, bo):
    compete("leagues/traders", "seasons", ada, bo)
    until(lambda: ada.get("leagues/traders/seasons/1/")["status"] == "finished")
    standings = ada.get("leagues/traders/seasons/1/")["divisions"][0]["standings"]
    assert all(row["played"] for row in standings)
    return standings


def compare_a_deal(ada, bo):
    compete("events/fair", "rounds", ada, bo, format="same-deal", rounds=1)
    until(lambda: ada.get("events/fair/")["status"] == "finished")
    assert "The tables side by side" in page(ada, "/events/fair/rounds/1/deal/").text


def play_in_chromium(server):
    """On a phone, with the days taken in turn by touch and by keyboard. Then its replay."""
    with chromium.launch() as browser:
        options = {"base_url": server.url, "service_workers": "block", **PHONE}
        guest = Visitor(browser.new_context(**options).new_page())
        tab = guest.page
        tab.goto("/")
        guest.click(guest.box("Market Day").get_by_role("link", name="How to play"))
        guest.press("Learn by playing")
        squares = tab.get_by_role("group", name="Squares").get_by_role("button")
        for day in range(1, 7):
            expect(tab.locator("#stage")).to_have_text(f"Day {day} of 6")
            expect(squares.first).to_be_enabled()
            if day % 2:
                squares.first.tap()
                guest.button("Set up at the Harbour").tap()
            else:
                squares.first.focus()
                for key in ("Tab", "Space", "Tab", "Tab", "Enter"):
                    tab.keyboard.press(key)
            assert guest.fits_the_screen()
        expect(tab.locator("#places tr")).to_have_count(3)

        tab.goto(f"{tab.url.partition('?')[0]}replay/?move=18")
        own = tab.locator("#log li").filter(has_not_text="Bot ")
        expect(own.filter(has_text="at the Harbour")).to_have_count(3)
        expect(own.filter(has_text="at the Fountain")).to_have_count(3)
        assert guest.errors == []
