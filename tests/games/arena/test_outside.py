"""Bots of one's own, named as `module:function`."""

import json
import sys

import pytest
from django.core.management import call_command

from games.arena.bout import Bout, play
from games.arena.contest import Contest
from games.arena.errors import ArenaError
from games.rules.registry import GAMES
from tests.support.contract import conforms

MINE = """
from games.bots.registry import bots_of
print("Loading")
seen = []
def first(situation, chance):
    print("Thinking")
    return situation.legal[0]
def easy(situation, chance):
    return bots_of("cities")["easy"](situation, chance)
def watching(match, depth=2):
    seen.append(match)
    return match["legal"][0]
def failing(match):
    return match["nothing"]
def illegal(match):
    return {"type": "end"}
def nonsense(match):
    return object()
def silent(match):
    pass
def leaving(match):
    raise SystemExit(0)
def idle():
    pass
number = 3
"""


@pytest.fixture(autouse=True)
def _my_folder(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(MINE)
    (tmp_path / "broken.py").write_text("def bot(:")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    yield
    sys.modules.pop("mine", None)


def test_a_module_in_the_current_folder_plays_and_its_printing_spoils_no_report(tmp_path, capfd):
    sys.path.remove(str(tmp_path))
    call_command("arena", "cities", "--bots", "mine:first,easy", "--matches", "1", "--json")
    out, err = capfd.readouterr()
    assert [bot["level"] for bot in json.loads(out)["bots"]] == ["mine:first", "easy"]
    assert "Thinking" in err


@pytest.mark.parametrize("game", GAMES)
def test_the_example_bot_is_measured_as_it_is_and_its_matches_repeat(game):
    bout = Bout(game, ("examples.bot:choose", "easy"), "1")
    assert play(bout).outcomes == play(bout).outcomes


def test_it_gets_what_a_built_in_bot_gets():
    mine, built_in = (play(Bout("cities", (name, "easy"), "1")) for name in ("mine:easy", "easy"))
    assert mine.outcomes == built_in.outcomes


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_function_of_one_argument_gets_the_apis_envelope(game):
    play(Bout(game, ("easy", "mine:watching"), "1"))
    seen = sys.modules["mine"].seen
    assert [(each["seat"], each["turn"]) for each in seen] == [(1, n) for n in range(len(seen))]
    conforms(seen[-1], {"$ref": "#/components/schemas/Envelope"})


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("absent:bot", "absent:bot cannot be loaded. ModuleNotFoundError: No module named"),
        ("mine:absent", "has no attribute 'absent'"),
        ("broken:bot", r"SyntaxError: .*broken.py, line 1"),
        ("./mine.py:first", "invalid format"),
        ("mine:", "must be a function"),
        ("mine:number", "must be a function"),
        ("mine:idle", "must be a function"),
        ("mine.first", "Name a bot of your own as module:function"),
    ],
)
def test_a_name_that_is_no_bot_is_refused_before_any_match(name, message):
    with pytest.raises(ArenaError, match=message):
        Contest("cities", (name, "easy"), 1)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("failing", r"(?s)mine:failing failed in match 0/7.*mine.py.*KeyError: 'nothing'"),
        ("leaving", "SystemExit"),
        ("illegal", "mine:illegal played {'type': 'end'} in match 0/7, which is not allowed"),
        ("nonsense", "played <object"),
        ("silent", "returned no move"),
    ],
)
def test_a_bots_fault_is_named(name, message):
    with pytest.raises(ArenaError, match=message):
        play(Bout("cities", (f"mine:{name}", "easy"), "0/7"))
