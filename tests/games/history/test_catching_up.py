import json
from datetime import timedelta

from tests.support.cast import EVERY_GAME, SEED


def last_seen(person, match):
    return person.browser().get(f"/matches/{match}/").context["last_seen"]


@EVERY_GAME
def test_the_page_holds_the_view_that_the_readers_last_move_gave(ada, bo, cy, game):
    match = ada.open_table(bo, game=game, clock={"bank": 86400}, seed=SEED)
    seen = {each: each.view(match)["view"] for each in (ada, bo)}
    for _ in range(6):
        mover = next(each for each in (ada, bo) if each.view(match)["legal"])
        seen[mover] = mover.move(match).json()["view"]
    for person, view in seen.items():
        assert json.loads(json.dumps(last_seen(person, match)["view"])) == view
    assert seen[ada] != ada.view(match)["view"] or seen[bo] != bo.view(match)["view"]
    assert last_seen(cy, match) is None


def test_a_reload_of_a_live_match_is_no_return(ada, bo, later):
    match = ada.open_table(bo, clock={"bank": 3600})
    assert last_seen(ada, match) is None
    later(timedelta(minutes=3))
    assert last_seen(ada, match)
