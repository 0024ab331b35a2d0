from games.history.verify import difference
from games.models import Match
from tests.support.cast import EVERY_GAME, SEED, play_out, refusal


@EVERY_GAME
def test_a_seat_that_resigns_is_placed_last(ada, bo, cy, game):
    fair = ada.detail(play_out(ada.open_table(bo, cy, game=game, seed=SEED)))
    winner = next(seat for seat in fair["seats"] if seat["place"] == 1)
    match = ada.open_table(bo, cy, game=game, seed=SEED)
    (ada, bo, cy)[winner["seat"]].post(f"matches/{match}/resign/")

    detail = ada.detail(play_out(match))
    left = {"place": 3, "forfeit": "resigned", "bot_finished": True}
    assert detail["seats"][winner["seat"]] == winner | left
    assert detail["moves"][0]["move"] == {"type": "forfeit", "reason": "resigned"}
    assert difference(Match.objects.get(pk=match)) is None


def test_a_seat_that_resigned_only_watches(ada, bo):
    match = ada.open_table(bo)
    move = ada.view(match)["legal"][0]
    for _ in range(2):
        assert ada.post(f"matches/{match}/resign/").status_code == 200
    assert Match.objects.get().moves.count() == 1
    assert ada.view(match)["legal"] == []
    assert refusal(ada.move(match, move)) == (403, "not_seated")
    assert ada.get("me/matches/").json()["results"][0]["my_turn"] is False


def test_resigning_is_for_the_seated_and_during_play(ada, bo, cy):
    assert refusal(ada.post(f"matches/{ada.open_table(seats=2)}/resign/")) == (409, "not_playing")
    match = ada.open_table(bo)
    assert refusal(cy.post(f"matches/{match}/resign/")) == (403, "not_seated")
    assert refusal(ada.post(f"matches/{play_out(match)}/resign/")) == (409, "not_playing")


def test_a_malformed_request_resigns_nothing(ada, bo):
    match = ada.open_table(bo)
    assert refusal(ada.post(f"matches/{match}/resign/", b"{")) == (400, "invalid")
    assert refusal(ada.post(f"matches/{match}/resign/", seat=1)) == (400, "invalid")
    assert [seat["forfeit"] for seat in ada.detail(match)["seats"]] == [None, None]
