from games.rules.registry import GAMES
from tests.support.cast import EVERY_GAME, refusal


def test_every_game_is_listed(stranger):
    assert [game["id"] for game in stranger.get("games/").json()["results"]] == list(GAMES)


@EVERY_GAME
def test_a_table_can_be_made_from_what_a_game_says_of_itself(ada, game):
    told = ada.get(f"games/{game}/").json()
    match = ada.open_table(game=game, bots=told["bots"][:1] * (told["seats"][-1] - 1))
    assert ada.view(match)["status"] == "playing"
    assert ada.detail(match)["rated"] == told["rated"]


def test_an_unknown_game_is_refused(stranger):
    assert refusal(stranger.get("games/chess/")) == (404, "not_found")


def test_a_chosen_option_is_played_and_unrated(ada, bo):
    match = ada.open_table(bo, game="cities", options={"board": "venice"})
    assert (ada.view(match)["view"]["board"], ada.detail(match)["rated"]) == ("venice", False)
    response = ada.post("matches/", game="cities", seats=2, options={"board": "atlantis"})
    assert refusal(response) == (400, "invalid")
    assert "atlantis" in response.json()["detail"]
