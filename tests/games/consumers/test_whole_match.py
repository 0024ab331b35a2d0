from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.cast import EVERY_GAME

pytestmark = pytest.mark.sqlite_only


@EVERY_GAME
def test_two_people_and_a_bot_reach_the_public_history(server, game):
    ada, bo = server.players(2)
    match = ada.open_table(bo, game=game, bots=["normal"])
    with ThreadPoolExecutor() as pool:
        last_views = list(pool.map(lambda person: person.play(match), (ada, bo)))

    public = server.client().get(f"matches/{match}/")
    assert public["status"] == "finished"
    assert {move["seat"] for move in public["moves"]} == {0, 1, 2}
    assert min(seat["place"] for seat in public["seats"]) == 1
    for view in last_views:
        assert sum(move["seat"] == view["seat"] for move in public["moves"]) == view["turn"]
    listed = server.client().get("matches/", player=bo.name)["results"]
    assert [each["id"] for each in listed] == [match]
