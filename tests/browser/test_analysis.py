import re

import pytest

from games.bots.registry import judge_of
from games.rules.registry import GAMES
from tests.browser.visitor import expect

# In one transaction, so that the server's bots, who choose at random, never get a turn.
_PLAY_BLINDLY = """
from django.conf import settings
from django.db import transaction
from tests.support.cast import SEED, Person, play_out
settings.ALLOWED_HOSTS.append("testserver")
guest = Person()
guest.http.cookies["sessionid"] = {session!r}
with transaction.atomic():
    match = guest.open_table(game={game!r}, bots=["easy"] * 2, seed=SEED)
    while guest.view(match)["turn"] < {moves}:
        play_out(match, seed=guest.view(match)["seq"], moves=1, score=False)
    guest.post(f"matches/{{match}}/resign/")
    print(play_out(match))
"""


def played_blindly(server, visitor, game):
    """A guest's match, always the same one, in which they moved at random and resigned."""
    page = visitor.page
    page.goto("/")
    visitor.click(page.locator(f"[action='/games/{game}/play/'] button"))
    session = next(c["value"] for c in page.context.cookies() if c["name"] == "sessionid")
    moves = 18 if game == "two-cities" else 10  # Its first round is hard to get wrong.
    script = _PLAY_BLINDLY.format(session=session, game=game, moves=moves)
    return server.manage("shell", "-v0", "-c", script).stdout.strip()


def make_any_move(visitor):
    page = visitor.page
    if page.locator(".rack.pick").count():
        visitor.hand.nth(0).click()
        visitor.hand.nth(1).click()
    elif page.locator(".rack.place").count():
        visitor.hand.first.click()
        visitor.spots.first.click()
    elif visitor.button("Take").count():
        page.locator(".slot.open").last.click()
    else:
        visitor.spots.first.click()
    confirm = page.locator("#board .button.primary[aria-disabled=false]:visible")
    if confirm.count():
        confirm.click()


@pytest.mark.parametrize("game", [game for game in GAMES if judge_of(game)])
def test_a_guest_on_a_phone_tries_their_costliest_move_again_and_plays_on(visit, server, game):
    guest = visit(phone=True)
    page, verdict = guest.page, guest.page.locator("#verdict")
    guest.watch(played_blindly(server, guest, game))
    guest.press("See your costliest move")
    summary = page.get_by_text("The strong bot chose the same in")
    summary.wait_for(timeout=120_000)
    assert "None was clearly worse" not in summary.inner_text(), "The match needs a worse move."
    guest.press("Go to your costliest move")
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
