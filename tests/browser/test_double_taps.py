"""Forms and boards under a finger that comes down twice."""

import re

import pytest

from tests.browser.visitor import expect

MATCH = re.compile("/matches/")


def matches(visitor):
    return visitor.page.request.get("/api/v1/me/matches/").json()["results"]


@pytest.fixture
def ana(visit, signed_in):
    return visit(phone=True, storage_state=signed_in)


def test_a_visitor_gets_one_match_and_another_after_going_back(visit):
    guest = visit(phone=True)
    guest.page.goto("/")
    play = guest.box("Cities").get_by_role("button", name="Play against bots")
    guest.double_tap(play)
    guest.page.wait_for_url(MATCH)
    assert len(matches(guest)) == 1

    guest.page.go_back()
    guest.click(play)
    guest.page.wait_for_url(MATCH)
    assert len(matches(guest)) == 2


def test_a_table_is_made_once_and_a_bot_added_once(ana):
    ana.page.goto("/games/two-cities/new/")
    ana.page.get_by_role("group", name="Seats").get_by_label("5").check()
    # Past the page's own guard, as when the second tap comes later on a slow connection.
    with ana.page.expect_navigation():
        ana.button("Make the table").evaluate("""async ({ form }) => {
            await fetch(form.action, { method: "POST", body: new FormData(form) });
            form.requestSubmit();
        }""")
    (match,) = matches(ana)

    with ana.page.expect_navigation():
        ana.double_tap(ana.button("Add a bot"))
    with ana.page.expect_navigation():
        ana.press("Add a bot")
    seats = ana.page.request.get(f"/api/v1/matches/{match['id']}/").json()["seats"]
    assert sum(bool(seat["bot"]) for seat in seats) == 2


def test_a_tile_of_between_two_cities_stays_picked(ana, match):
    ana.double_tap(ana.hand.first)
    expect(ana.hand.first).to_have_attribute("aria-pressed", "true")
    ana.hand.nth(1).tap()
    expect(ana.hand.nth(1)).to_have_attribute("aria-pressed", "true")
    ana.hand.first.dblclick()
    expect(ana.hand.first).to_have_attribute("aria-pressed", "false")
