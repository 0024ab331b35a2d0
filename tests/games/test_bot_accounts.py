from tests.support.cast import play_out, refusal


def test_a_fresh_account_becomes_a_bot_and_is_rated_on_the_bots_board(ada, bo):
    assert ada.post("me/bot/").json()["bot_account"] is True
    play_out(ada.open_table(bo))
    assert ada.post("me/bot/").status_code == 200
    board = ada.get("leaderboards/two-cities/", board="bots", provisional="true").json()["results"]
    assert {row["player"]: row["bot_account"] for row in board} == {"ada": True, "bo": False}


def test_one_who_has_a_seat_stays_a_person(ada):
    table = ada.open_table(seats=2)
    assert refusal(ada.post("me/bot/")) == (409, "has_played")
    assert ada.browser().post("/accounts/bot/", {"for_good": "on"}).status_code == 409
    ada.post(f"matches/{table}/leave/")
    assert ada.post("me/bot/").status_code == 200


def test_the_page_asks_for_consent(ada):
    assert ada.browser().post("/accounts/bot/").status_code == 400
    assert ada.get("me/").json()["bot_account"] is False
    page = ada.browser().post("/accounts/bot/", {"for_good": "on"}, follow=True)
    assert "ada is a bot account" in page.text


def test_a_stranger_has_no_account(stranger):
    assert refusal(stranger.get("me/")) == (401, "not_authenticated")
