import re

import pytest

from tests.browser.partner import send
from tests.browser.visitor import expect

SHARED_WITH_HOST = 2


@pytest.fixture
def revealed(ana, partners, match):
    for partner in partners:
        send(partner, match)
    ana.pick()
    expect(ana.button("Place tile")).to_be_visible()


def test_a_push_leaves_selection_and_focus_alone(ana, partners, match):
    host, guest = partners
    ana.hand.nth(2).click()
    ana.hand.nth(4).focus()

    send(host, match)

    expect(ana.status).to_contain_text(f"Waiting for {guest.name}.")
    expect(ana.hand.nth(2)).to_have_attribute("aria-pressed", "true")
    expect(ana.hand.nth(4)).to_be_focused()


@pytest.mark.usefixtures("revealed")
def test_a_chosen_spot_stays_until_a_partner_builds_on_it(ana, partners, match):
    host, guest = partners
    ana.hand.first.click()
    ana.spots.first.click()

    send(guest, match)
    expect(ana.page.locator("#log")).to_contain_text(f"{guest.name} built")
    expect(ana.spots.first).to_have_attribute("aria-pressed", "true")

    send(host, match, city=SHARED_WITH_HOST)
    expect(ana.status).to_contain_text("That spot is gone")
    expect(ana.button("Place tile")).to_be_disabled()


@pytest.mark.usefixtures("revealed")
def test_a_partners_suggestion_shows_and_is_accepted_in_one_tap(ana, partners, match):
    host, _ = partners
    ghost = send(host, match, "optional", owner=2)

    expect(ana.page.get_by_role("img", name=f"{host.name} suggests")).to_be_visible()
    ana.press(re.compile("^Accept"))

    expect(ana.hand).to_have_count(1)
    [piece] = host.view(match)["view"]["cities"][SHARED_WITH_HOST]["pieces"]
    assert (piece["tile"], piece["seat"]) == (ghost["tile"], 2)


@pytest.mark.usefixtures("revealed")
def test_a_suggestion_reaches_the_partner_and_can_be_withdrawn(ana, partners, match):
    host, _ = partners
    ana.page.get_by_role("group", name=host.name).get_by_role("button").first.click()
    ana.spots.first.click()
    ana.press("Suggest")

    withdraw = ana.button(re.compile("^Withdraw"))
    expect(withdraw).to_be_visible()
    assert [(s["by"], s["owner"]) for s in host.view(match)["view"]["suggestions"]] == [(2, 0)]

    withdraw.click()
    expect(ana.page.locator(".ghost")).to_have_count(0)


def test_a_turn_by_keyboard_alone(ana, partners, match):
    keyboard = ana.page.keyboard

    def tab_to_and_press(target):
        for _ in range(60):
            if target.evaluate("element => element === document.activeElement"):
                return keyboard.press("Enter")
            keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {target}")

    for partner in partners:
        send(partner, match)
    for target in (ana.hand.nth(0), ana.hand.nth(1), ana.button("Confirm pick")):
        tab_to_and_press(target)
    for left in (2, 1):
        expect(ana.hand).to_have_count(left)
        tab_to_and_press(ana.hand.first)
        expect(ana.spots.first).to_be_focused()
        keyboard.press("Enter")
        expect(ana.button("Place tile")).to_be_focused()
        keyboard.press("Enter")
    expect(ana.page.locator(".my-cities .piece")).to_have_count(2)


@pytest.mark.usefixtures("match")
def test_resigning_is_confirmed_and_leaves_me_watching(ana):
    ana.press("Resign")
    ana.press("Keep playing")
    expect(ana.hand).to_have_count(7)

    ana.press("Resign")
    ana.press("Yes, resign")
    expect(ana.page.locator(".gallery .city")).to_have_count(3)
    expect(ana.button("Resign")).to_be_hidden()
