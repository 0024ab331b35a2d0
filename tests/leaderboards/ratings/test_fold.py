import pytest

from games import signals, tasks
from games.rules.registry import GAMES
from leaderboards.models import Rating, RatingChange
from leaderboards.ratings.skill import NEWCOMER, fixed, rate
from tests.support.cast import RATED_GAMES, SEED, Person, play_for_real, play_out


def boards():
    return sorted(Rating.objects.values_list("player__username", "board", "matches"))


@RATED_GAMES
def test_a_match_is_rated_once_however_often_it_is_scored(ada, bo, game):
    match = play_out(ada.open_table(bo, game=game))
    before = ada.detail(match)
    tasks.score(match)
    assert boards() == [("ada", "players", 1), ("bo", "players", 1)]
    assert ada.detail(match) == before


@RATED_GAMES
def test_scoring_that_dies_halfway_leaves_nothing_and_is_done_again(ada, bo, game):
    def die(**_):
        raise SystemExit

    match = play_out(ada.open_table(bo, game=game), score=False)
    signals.match_finished.connect(die)
    try:
        with pytest.raises(SystemExit):
            tasks.score(match)
    finally:
        signals.match_finished.disconnect(die)
    assert (ada.detail(match)["status"], boards()) == ("scoring", [])
    tasks.score(match)
    assert RatingChange.objects.count() == 2


@RATED_GAMES
def test_matches_that_end_together_count_in_the_order_of_the_history(ada, bo, game):
    ended = [play_out(ada.open_table(bo, game=game), score=False) for _ in range(2)]
    for match in reversed(ended):
        tasks.score(match)
    assert [each["id"] for each in ada.get("matches/").json()["results"]] == ended[::-1]
    last, first = (
        {step["player"]: step for step in ada.get(f"matches/{match}/ratings/").json()["results"]}
        for match in ended
    )
    assert (first["ada"]["before"], last["ada"]["before"]) == (1500, first["ada"]["after"])


def test_built_in_bots_stand_at_fixed_ratings_on_the_bots_board(ada):
    skill, ratings = NEWCOMER, GAMES["two-cities"].bot_ratings
    for _ in range(2):
        seats = ada.detail(play_out(ada.open_table(bots=["easy", "normal"])))["seats"]
        table = [fixed(ratings[seat["bot"]]) if seat["bot"] else skill for seat in seats]
        after = rate(table, [seat["place"] for seat in seats], GAMES["two-cities"].luck)
        skill = after[table.index(skill)]
    assert boards() == [("ada", "bots", 2)]
    assert Rating.objects.get().skill == skill


def test_a_bot_account_puts_a_match_on_the_bots_board(ada):
    play_out(ada.open_table(Person("engine", is_bot=True)))
    assert boards() == [("ada", "bots", 1), ("engine", "bots", 1)]


def test_resigning_costs_rating_and_stays_on_the_players_board(ada, bo):
    match = play_for_real(ada.open_table(bo))
    ada.post(f"matches/{match}/resign/")
    changes = {
        c["player"]: c for c in ada.get(f"matches/{play_out(match)}/ratings/").json()["results"]
    }
    assert changes["ada"]["after"] < 1500 < changes["bo"]["after"]
    assert changes["ada"]["board"] == "players"


@pytest.mark.parametrize("unrated", [{"rated": False}, {"private": True}, {"seed": SEED}])
def test_an_unrated_match_changes_no_rating(ada, bo, unrated):
    play_out(ada.open_table(bo, **unrated))
    assert boards() == []
