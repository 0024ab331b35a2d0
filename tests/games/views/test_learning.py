from games.models import Match
from tests.support.cast import EVERY_GAME, play_out

OFFER = "New to this game?"


@EVERY_GAME
def test_one_click_starts_a_private_guided_match_against_easy_bots(ada, game):
    browser, address = ada.browser(), f"/games/{game}/learn/"
    for page in ("/", f"/games/{game}/rules/"):
        assert f'action="{address}"' in browser.get(page).text
    assert f"{game}/guide.js" in browser.post(address, follow=True).text
    match = Match.objects.get()
    assert (match.private, match.hints, match.rated, match.clock) == (True, True, False, None)
    assert match.status == "playing"
    assert {seat.bot for seat in match.seats.all()} == {"", "easy"}


def test_it_is_offered_until_that_game_has_been_played(ada):
    browser = ada.browser()
    ada.open_table(game="cities", seats=2)
    assert browser.get("/").text.count(OFFER) == 3
    ada.open_table(game="cities", bots=["easy"])
    assert browser.get("/").text.count(OFFER) == 2
    assert OFFER not in browser.get("/games/cities/new/").text
    assert OFFER in browser.get("/games/link-city/new/").text


def test_a_rematch_keeps_the_hints_and_leaves_the_guide(ada):
    ada.browser().post("/games/link-city/learn/")
    again = ada.post(f"matches/{play_out(Match.objects.get().id)}/rematch/").json()["id"]
    assert Match.objects.values_list("hints", "guided").get(pk=again) == (True, False)
