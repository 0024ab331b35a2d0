import pytest

from tests.support.cast import refusal


@pytest.mark.parametrize("header", ["Bearer wrong", "Bearer", "Basic YWRhOnB3", "Bearer é"])
def test_a_bad_token_is_refused_even_where_none_is_needed(db, client, header):
    response = client.get("/api/v1/tables/", headers={"Authorization": header})
    assert refusal(response) == (401, "bad_token")


def test_the_token_of_a_closed_account_is_refused(ada):
    ada.player.is_active = False
    ada.player.save()
    assert refusal(ada.get("me/matches/")) == (401, "bad_token")


def test_a_cookie_alone_cannot_act(ada):
    browser = ada.browser(enforce_csrf_checks=True)
    body = {"game": "two-cities", "seats": 2}
    assert browser.get("/api/v1/me/matches/").status_code == 200
    assert refusal(browser.post("/api/v1/matches/", body, "application/json"))[0] == 403
