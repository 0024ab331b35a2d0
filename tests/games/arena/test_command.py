"""None of these tests may touch a database, and so neither does the command."""

import json

import pytest
from django.core.management import CommandError, call_command

from games.arena import contest
from games.bots.registry import bots_of
from games.rules.registry import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_json_alone_goes_to_standard_output(game, capsys):
    levels = ["normal"] + ["easy"] * (GAMES[game].seats[0] - 1)
    call_command("arena", game, "--bots", ",".join(levels), "--matches", "1", "--json")
    out, err = capsys.readouterr()
    bots = json.loads(out)["bots"]
    assert [bot["level"] for bot in bots] == levels
    assert sum(bot["win_share"] for bot in bots) == pytest.approx(1)
    assert all(bot["mean_score"] > 0 and bot["p95_move_ms"] > 0 for bot in bots)
    assert "1/1" in err


@pytest.mark.parametrize(
    ("game", "bots", "matches", "message"),
    [
        ("chess", "easy,easy", "1", "There is no game 'chess'. Choose from two-cities, cities"),
        ("cities", "easy,hard", "1", "There is no level 'hard'. Choose from easy, normal"),
        ("cities", "easy,", "1", "There is no level ''"),
        ("cities", "easy", "1", "cities seats 2 to 4 bots, not 1"),
        ("cities", "easy,easy,easy,easy,easy", "1", "cities seats 2 to 4 bots, not 5"),
        ("cities", "easy,easy", "0", "Play 1 to 100,000 matches, not 0"),
        ("cities", "easy,easy", "100001", "Play 1 to 100,000 matches, not 100001"),
        ("cities", "easy,easy", "many", "invalid int value: 'many'"),
    ],
)
def test_bad_input_is_named(game, bots, matches, message):
    with pytest.raises(CommandError, match=message):
        call_command("arena", game, "--bots", bots, "--matches", matches)


def test_a_level_that_the_game_lacks_is_named(monkeypatch):
    monkeypatch.setattr(contest, "bots_of", lambda game: {"easy": bots_of(game)["easy"]})
    with pytest.raises(CommandError, match=r"cities has no bot 'strong'\. Choose from easy\."):
        call_command("arena", "cities", "--bots", "strong,easy", "--matches", "1")
