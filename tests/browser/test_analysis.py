import re

import pytest

from games.bots.registry import judge_of
from games.rules.registry import GAMES
from tests.browser.visitor import expect
from tests.support.cast import SEED
from tests.support.waiting import until


def played_blindly(visitor, game, moves):
    """A guest's match, in which they made the first move on offer, and then resigned."""
    page = visitor.page
    page.goto("/")
    visitor.click(page.locator(f"[action='/games/{game}/play/'] button"))
    token = next(c["value"] for c in page.context.cookies() if c["name"] == "csrftoken")

    def post(path, **body):
        headers = {"X-CSRFToken": token, "Content-Type": "application/json"}
        return page.request.post(f"/api/v1/matches/{path}", data=body, headers=headers).json()

    def view():
        return page.request.get(f"/api/v1/matches/{match}/view/").json()

    match = post("", game=game, seats=3, bots=["easy"] * 2, seed=SEED)["id"]
    for _ in range(moves):
        now = until(lambda: (now := view())["legal"] and now)
        post(f"{match}/moves/", turn=now["turn"], move=now["legal"][0])
    post(f"{match}/resign/")
    until(lambda: view()["status"] == "finished", seconds=180)
    return match


def make_any_move(visitor):
    page = visitor.page
    if page.locator(".rack.pick").count():
        visitor.hand.nth(0).click()
        visitor.hand.nth(1).click()
    elif page.locator(".rack.place").count():
        visitor.hand.first.click()
        visitor.spots.first.click()
    elif visitor.button("Take").count():
        page.locator(".market button:not([aria-disabled=true]):enabled:visible").last.click()
    else:
        visitor.spots.first.click()
    confirm = page.locator("#board .button.primary[aria-disabled=false]:visible")
    if confirm.count():
        confirm.click()


@pytest.mark.parametrize("game", [game for game in GAMES if judge_of(game)])
def test_a_guest_on_a_phone_tries_their_costliest_move_again_and_plays_on(visit, game):
    guest = visit(phone=True)
    page, verdict = guest.page, guest.page.locator("#verdict")
    guest.watch(played_blindly(guest, game, moves=7))
    guest.press("See your costliest move")
    guest.button("Go to your costliest move").click(timeout=180_000)
    expect(page.get_by_role("img", name="The expected score goes from")).to_be_visible()
    expect(verdict).to_contain_text("Your move cost about")
    expect(verdict).to_be_in_viewport()
    expect(verdict.locator(".option")).to_have_count(0)

    guest.press("Try again")
    expect(verdict).to_contain_text("Make a better move")
    make_any_move(guest)
    expect(verdict).to_contain_text(re.compile("that is ", re.IGNORECASE))
    if guest.button("Show the better move").count():
        guest.press("Show the better move")
    mine, theirs = (verdict.locator(".option").nth(n) for n in (0, 1))
    mine.click()
    drawn = page.locator("#board").inner_html()
    theirs.click()
    expect(theirs).to_have_attribute("aria-pressed", "true")
    assert page.locator("#board").inner_html() != drawn
    assert guest.fits_the_screen()

    position = page.locator("#scrubber").input_value()
    guest.press("Play from here")
    expect(page.locator("#practice")).to_contain_text(f"Played on from move {position} ")
    expect(guest.button("Hint")).to_have_attribute("aria-disabled", "false")
