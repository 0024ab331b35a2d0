import pytest

from leaderboards.models import Rating
from tests.support.cast import play_out, refusal

BOARD = "leaderboards/two-cities/"


@pytest.fixture
def ratings(ada, bo, cy):
    for person, shown, matches in ((ada, 1600, 10), (bo, 1900, 9), (cy, 1700, 30)):
        Rating.objects.create(
            player=person.player, game="two-cities", board="players", shown=shown, matches=matches
        )


def rows(response):
    return [
        (r["rank"], r["player"], r["rating"], r["provisional"]) for r in response.json()["results"]
    ]


def test_newcomers_are_left_out_unless_asked_for(ratings, stranger):
    assert rows(stranger.get(BOARD)) == [(1, "cy", 1700, False), (2, "ada", 1600, False)]
    assert rows(stranger.get(BOARD, provisional="true"))[0] == (1, "bo", 1900, True)
    assert rows(stranger.get(BOARD, board="bots")) == []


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
