import re
from urllib.parse import parse_qs, urlsplit

import pytest
from django.test import Client

from games.models import Match
from games.rules.registry import GAMES
from tests.support.cast import EVERY_GAME


@EVERY_GAME
def test_one_click_starts_a_match_against_bots(ada, game):
    response = ada.browser().post(f"/games/{game}/play/")
    match = Match.objects.get()
    assert (response["Location"], match.game, match.status) == (
        f"/matches/{match.id}/",
        game,
        "playing",
    )


@EVERY_GAME
@pytest.mark.parametrize("page", ["/", "/lobby/", "/games/{}/rules/", "/leaderboards/{}/"])
def test_a_stranger_can_look_around(ada, stranger, game, page):
    ada.open_table(game=game, seats=2)
    assert stranger.browser().get(page.format(game)).status_code == 200


def test_the_lobby_lists_ones_own_open_table_first_and_no_match_of_ones_own(ada, bo):
    own, theirs = ada.open_table(seats=2, private=True), bo.open_table(seats=2)
    running = ada.open_table(bo)

    def listed(browser):
        return re.findall(r'id="table-(\w+)"', browser.get("/lobby/").text)

    assert listed(ada.browser()) == [own, theirs]
    assert listed(Client()) == [theirs, running]


@EVERY_GAME
def test_a_games_leaderboard_daily_deal_and_statistics_lead_to_each_other(db, client, game):
    pages = {f"/daily/{game}/", f"/stats/{game}/"}
    if not GAMES[game].cooperative:
        pages.add(f"/leaderboards/{game}/")
    for page in pages:
        (tabs,) = re.findall(r'<nav class="tabs".*?</nav>', client.get(page).text, re.S)
        assert set(re.findall(r'href="(.*?)"', tabs)) == pages
        assert re.findall(r'href="(\S*)" aria-current', tabs) == [page]


def test_a_table_form_that_is_refused_says_why_and_keeps_its_choices(ada):
    form = {"seats": 3, "bots": 3, "level": "easy"}
    response = ada.browser().post("/games/two-cities/new/", form)
    assert (response.status_code, "too many bots" in response.text) == (400, True)
    assert response.context["form"]["level"].value() == "easy"
    assert not Match.objects.exists()


def test_an_invitation_survives_signing_in(ada, stranger):
    match = ada.open_table(seats=2, private=True)
    invitation = ada.detail(match)["invitation"]
    response = stranger.browser().post(f"/matches/{match}/join/", {"invitation": invitation})
    (back,) = parse_qs(urlsplit(response["Location"]).query)["next"]
    assert stranger.browser().get(back).status_code == 200
    assert stranger.browser().get(f"/matches/{match}/").status_code == 404


def test_a_refusal_is_a_page_with_its_cause(ada, bo, cy):
    response = cy.browser().post(f"/matches/{ada.open_table(bo)}/join/")
    assert (response.status_code, "This table is full." in response.text) == (409, True)


def test_opening_the_address_of_a_form_gives_a_way_out(ada):
    response = ada.browser().get(f"/matches/{ada.open_table(seats=3)}/join/")
    assert (response.status_code, response["Allow"]) == (405, "POST")
    assert "Go to the lobby" in response.text
