import pytest

from leaderboards.models import Rating, RatingChange
from leaderboards.ratings.ranking import ranking
from tests.support.cast import play_out, refusal

BOARD = "leaderboards/two-cities/"


@pytest.fixture
def ratings(ada, bo, cy):
    for person, shown, matches in ((ada, 1600, 10), (bo, 1900, 9), (cy, 1700, 30)):
        board = {"game": "two-cities", "board": "players"}
        Rating.objects.create(player=person.player, **board, shown=shown, sigma=7, matches=matches)


def rows(response):
    return [
        (r["rank"], r["player"], r["rating"], r["provisional"]) for r in response.json()["results"]
    ]


def test_newcomers_are_left_out_unless_asked_for(ratings, stranger):
    assert rows(stranger.get(BOARD)) == [(1, "cy", 1700, False), (2, "ada", 1600, False)]
    assert rows(stranger.get(BOARD, provisional="true"))[0] == (1, "bo", 1900, True)
    assert rows(stranger.get(BOARD, board="bots")) == []


def test_an_uncertain_rating_is_provisional_everywhere_however_many_matches_it_has(ada, bo):
    match = play_out(ada.open_table(bo))
    for stored in (Rating, RatingChange):
        stored.objects.update(matches=30, sigma=7.6)
    Rating.objects.filter(player=bo.player).update(sigma=7.5)
    RatingChange.objects.filter(rating__player=bo.player).update(sigma=7.5)
    assert [row[1] for row in rows(ada.get(BOARD))] == ["bo"]
    expected = {"ada": True, "bo": False}
    for route in (f"{BOARD}?provisional=true", f"matches/{match}/ratings/"):
        assert {r["player"]: r["provisional"] for r in ada.get(route).json()["results"]} == expected
    for name, provisional in expected.items():
        assert ada.get(f"players/{name}/").json()["ratings"][0]["provisional"] is provisional
        (change,) = ada.get(f"players/{name}/ratings/").json()["results"]
        assert change["provisional"] is provisional


@pytest.mark.sqlite_only
@pytest.mark.parametrize("provisional", [True, False])
def test_a_board_is_read_in_the_order_of_its_index(db, provisional):
    plan = ranking("cities", "players", provisional)[:50].explain()
    assert "USING INDEX ranking" in plan
    assert "TEMP B-TREE" not in plan


def test_ranks_run_on_from_page_to_page(ratings, stranger):
    second = stranger.http.get(stranger.get(BOARD, limit=1).json()["next"])
    assert rows(second) == [(2, "ada", 1600, False)]


@pytest.mark.parametrize("query", [{"board": "cats"}, {"provisional": "perhaps"}, {"top": 3}])
def test_a_bad_filter_is_refused(stranger, query):
    assert refusal(stranger.get(BOARD, **query)) == (400, "invalid")


def test_the_page_ranks_as_the_api_does(ratings, stranger):
    page = stranger.browser().get(f"/{BOARD}").text
    assert page.index("/players/cy/") < page.index("/players/ada/")
    assert "/players/bo/" not in page


def test_a_profile_shows_private_matches_to_its_owner_alone(ada, bo, cy):
    public, private = play_out(ada.open_table(bo)), play_out(ada.open_table(bo, private=True))
    own, others = (person.browser().get("/players/ADA/").text for person in (ada, cy))
    assert (public in own, private in own) == (True, True)
    assert (public in others, private in others) == (True, False)
    assert str(Rating.objects.get(player=ada.player).shown) in others
    assert cy.browser().get("/players/nobody%00/").status_code == 404


def test_the_page_opens_on_a_board_that_has_players(ada):
    Rating.objects.create(player=ada.player, game="two-cities", board="bots", shown=1500, matches=1)
    assert ada.browser().get(f"/{BOARD}").context["ladder"] == "bots"
    assert ada.browser().get(f"/{BOARD}?board=players").context["ladder"] == "players"
