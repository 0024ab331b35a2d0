from dataclasses import replace

import pytest

from games.arena import bout, report
from games.arena.bout import Bout, Played, play
from games.arena.contest import Contest, Standing
from games.arena.errors import ArenaError
from games.arena.estimates import Estimate
from games.rules.protocol import Outcome
from games.rules.registry import GAMES


def test_bots_move_one_seat_along_for_each_match():
    contest = Contest("cities", ("normal", "easy", "easy"), 4)
    bouts = [contest.bout(match) for match in range(4)]
    assert [each.levels.index("normal") for each in bouts] == [0, 1, 2, 0]
    assert len({each.seed for each in bouts} | {replace(contest, seed=1).bout(0).seed}) == 5


@pytest.mark.slow
def test_results_follow_each_bot_round_the_table_on_any_number_of_cores():
    contest = Contest("cities", ("normal", "easy"), 2)
    first, second = (play(contest.bout(match)) for match in range(2))
    for cores in (1, 2):
        for bot, standing in enumerate(contest.standings(cores)):
            scores = first.outcomes[bot].score + second.outcomes[1 - bot].score
            assert standing.mean_score.value == scores / 2
            assert standing.win_share.value == (first.wins[bot] + second.wins[1 - bot]) / 2


def test_a_shared_win_is_split_once_tiebreaks_are_spent():
    outcomes = [Outcome(50, (8,), {}), Outcome(50, (3,), {}), Outcome(50, (8,), {})]
    assert Played(outcomes, []).wins == [0.5, 0, 0.5]


def test_bots_that_all_wait_are_an_error(monkeypatch):
    monkeypatch.setattr(bout, "bots_of", lambda game: {"idle": lambda now, rng: None})
    with pytest.raises(ArenaError, match="Every bot is waiting"):
        play(Bout("two-cities", ("idle",) * 3, "0"))


def test_a_co_operative_game_reports_the_team_and_no_wins(monkeypatch):
    contest = Contest("cities", ("easy", "easy"), 9)
    standings = [Standing("easy", Estimate(0.5, (0.2, 0.8)), Estimate(31, (29, 33)), 1.5)] * 2
    assert "50.0% (20.0% to 80.0%)" in report.as_text(contest, standings)
    monkeypatch.setitem(GAMES, "cities", replace(GAMES["cities"], luck=None))
    text = report.as_text(contest, standings)
    assert "The team's mean score: 31.0 (29.0 to 33.0)." in text
    assert "Win share" not in text
    assert report.as_data(contest, standings)["bots"][0]["win_share"] == 0.5
