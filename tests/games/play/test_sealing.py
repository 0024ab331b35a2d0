from datetime import timedelta

import pytest

from games import tasks
from games.models import Deal, Match
from tests.support.cast import play_out, refusal

DAY = timedelta(days=1)


def daily(host, *guests, **more):
    return host.open_table(*guests, game="link-city", daily=True, **more)


def test_every_table_of_a_day_has_the_same_deal_and_the_next_day_another(ada, bo, cy, later):
    first, second = daily(ada, bo), daily(cy, bots=["easy"])
    assert ada.detail(first)["commitment"] == cy.detail(second)["commitment"]
    later(DAY)
    assert ada.detail(daily(ada, bo))["commitment"] != cy.detail(second)["commitment"]


@pytest.mark.parametrize("finished", [False, True])
def test_an_outsider_sees_nothing_by_any_door(ada, bo, cy, finished):
    match = daily(ada, bo)
    if finished:
        play_out(match)
    invitation = ada.detail(match)["invitation"]
    for route in ("", "view/", "chat/", "ratings/"):
        assert refusal(cy.get(f"matches/{match}/{route}", invitation=invitation)) == (403, "sealed")
    assert refusal(cy.post(f"matches/{match}/chat/", text="hi")) == (403, "sealed")
    assert cy.browser().get(f"/matches/{match}/").status_code == 403
    assert cy.get("matches/").json()["results"] == cy.get("tables/").json()["results"] == []
    for page in ("/lobby/", "/players/ada/", "/leaderboards/link-city/"):
        assert match not in cy.browser().get(page).text


def test_a_seat_gets_its_result_and_the_seed_only_after_the_day(ada, bo, cy, later):
    match = play_out(daily(ada, bo))
    seed, cursor = Match.objects.get().seed, cy.get("matches/").json()["cursor"]
    tasks.sweep()
    assert ada.detail(match)["seats"][0]["score"] >= 4
    assert "moves" not in ada.detail(match)
    for route in (f"matches/{match}/", f"matches/{match}/view/", "me/matches/?status=finished"):
        assert seed not in ada.http.get(f"/api/v1/{route}").text
    assert seed not in ada.browser().get(f"/matches/{match}/").text

    later(DAY)
    tasks.sweep()
    tasks.sweep()
    assert cy.detail(match)["seed"] == seed
    assert [each["id"] for each in cy.get("matches/", cursor=cursor).json()["results"]] == [match]


def test_a_try_is_spent_at_the_start_and_not_before(ada, bo, cy):
    waiting = daily(ada, seats=2)
    again = {"game": "link-city", "seats": 2, "daily": True}
    assert refusal(ada.post("matches/", **again)) == (409, "already_tried")
    ada.post(f"matches/{waiting}/leave/")
    ada.post(f"matches/{daily(ada, bo)}/resign/")
    assert refusal(ada.post("matches/", **again)) == (409, "already_tried")
    other = daily(cy, seats=2)
    joined = bo.post(f"matches/{other}/join/", invitation=cy.detail(other)["invitation"])
    assert refusal(joined) == (409, "already_tried")
    assert [seat["player"] for seat in cy.detail(other)["seats"]] == ["cy"]


def test_no_table_starts_on_a_deal_that_has_closed(ada, later):
    match = daily(ada, seats=2)
    later(DAY)
    assert refusal(ada.post(f"matches/{match}/bots/", level="easy")) == (409, "table_closed")
    tasks.sweep()
    assert ada.detail(match)["status"] == "aborted"


def test_a_rematch_of_the_daily_deal_is_an_ordinary_match(ada, bo):
    match = play_out(daily(ada, bo))
    again = ada.post(f"matches/{match}/rematch/").json()
    assert (again["sealed"], again["commitment"] == ada.detail(match)["commitment"]) == (
        False,
        False,
    )


def test_any_other_deal_is_unsealed_with_its_last_match(ada, bo, cy):
    first, second = daily(ada, bo), daily(cy, bots=["easy"])
    Deal.objects.update(day=None, closes_at=None)
    play_out(first)
    tasks.sweep()
    assert ada.detail(first)["sealed"]
    play_out(second)
    tasks.sweep()
    assert [each["id"] for each in ada.get("matches/").json()["results"]] == [first, second]


@pytest.mark.parametrize("more", [{"game": "cities"}, {"private": True}, {"seed": "00" * 32}])
def test_what_cannot_be_a_daily_deal(ada, more):
    response = ada.post("matches/", {"game": "link-city", "seats": 2, "daily": True} | more)
    assert refusal(response) == (400, "invalid")
    assert "daily deal" in response.json()["detail"]
