"""The points for each place, as a term of a league or an event."""

import pytest

from leaderboards.models import Competition
from tests.support.cast import refusal
from tests.support.events import found, play_all, start

TERMS = {"slug": "cup", "name": "Cup", "game": "two-cities", "seats": 4}
FORM = TERMS | {"clock": "daily", "time_zone": "UTC", "weeks": 2, "group_size": 7}
FORM |= {"format": "swiss"}
BOTH_KINDS = pytest.mark.parametrize(
    ("kind", "more"), [("leagues", {}), ("events", {"format": "swiss"})]
)


@BOTH_KINDS
@pytest.mark.parametrize(
    ("points", "shown"), [([5, 3, 1.5, 0], "5 / 3 / 1.5 / 0"), (None, "10 / 6 / 3 / 1")]
)
def test_they_are_stored_and_shown(ada, kind, more, points, shown):
    assert ada.post(f"{kind}/", TERMS | more | {"points": points}).status_code == 201
    assert repr(ada.get(f"{kind}/cup/").json()["points"]) == repr(points)
    assert f"Places earn {shown}" in ada.browser().get(f"/{kind}/cup/").text


@BOTH_KINDS
@pytest.mark.parametrize(
    ("points", "words"),
    [
        ([], "Give 4 numbers"),
        ([3, 2, 1], "Give 4 numbers"),
        ([0, 1, 2, 3], "Begin with first place"),
        ([2, 2, 2, 2], "more than last place"),
        ([3, 1, -1, -3], "from 0 to 1000"),
        ([1e300, 2, 1, 0], "from 0 to 1000"),
        ([3, 2, 1, 0.001], "two decimals"),
        ([3, 2, True, 0], "got `bool`"),
        ([3, 2, "1", 0], "got `str`"),
        ("3, 2, 1, 0", "got `str`"),
    ],
)
def test_wrong_ones_get_an_error_that_says_why(ada, kind, more, points, words):
    response = ada.post(f"{kind}/", TERMS | more | {"points": points})
    assert refusal(response) == (400, "invalid")
    assert response.json()["detail"].startswith("points: ")
    assert words in response.json()["detail"]


def test_a_league_of_teams_has_points_for_each_team_of_a_division(ada):
    terms = TERMS | {"game": "link-city", "seats": 2, "group_size": 3}
    assert "each team" in ada.post("leagues/", terms | {"points": [1, 0]}).json()["detail"]
    assert ada.post("leagues/", terms | {"points": [3, 1, 0]}).status_code == 201


def test_a_smaller_table_earns_the_same_mean(ada):
    found(ada, 7, seats=4, points=[5, 3, 2, 0])
    matches = start(ada)
    play_all(matches)
    for match, places in zip(matches, ([1, 2, 3, 4], [1, 2, 3]), strict=True):
        ada.post(f"matches/{match}/rulings/", action="set-places", places=places, reason="Fixed.")
    earned = [row["points"] for row in ada.get("events/cup/").json()["standings"]]
    assert earned == [5, 4.5, 3, 3, 2, 0, 0]


@pytest.mark.parametrize("kind", ["leagues", "events"])
def test_the_form_folds_them_away_until_some_are_typed(ada, kind):
    browser, address = ada.browser(), f"/{kind}/new/"
    assert "<details open>" not in browser.get(address).text
    for typed, words in (("5, 3", "Give 4"), ("five", "with commas"), ("nan 2 1 0", "0 to 1000")):
        page = browser.post(address, FORM | {"points": typed}).text
        assert (words in page, "<details open>" in page, f'value="{typed}"' in page) == (True,) * 3
    assert browser.post(address, FORM | {"points": "5, 3 / 1.5 0"}).status_code == 302
    assert Competition.objects.get().points == [5, 3, 1.5, 0]
