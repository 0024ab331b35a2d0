import pytest

from games.bots.registry import judge_of
from games.rules.registry import GAMES
from tests.browser.visitor import expect
from tests.support.cast import SEED
from tests.support.waiting import until


def played_blindly(visitor, game, moves):
    """A match in which the visitor made the first move on offer, and then resigned."""
    page = visitor.page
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


@pytest.mark.parametrize("game", [game for game in GAMES if judge_of(game)])
def test_an_analysis_shows_both_moves_on_the_board(ana, game):
    page = ana.page
    page.goto(f"/matches/{played_blindly(ana, game, moves=7)}/replay/")
    ana.press("Analyse my moves")
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_text("Every decision").click(timeout=180_000)
    page.locator(".decisions button").filter(has_not_text="the same choice").last.click()

    mine, theirs = (ana.page.locator("#verdict button").nth(n) for n in (0, 1))
    expect(mine).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#verdict")).to_contain_text("give or take")
    drawn = page.locator("#board").inner_html()
    theirs.click()
    expect(theirs).to_have_attribute("aria-pressed", "true")
    assert page.locator("#board").inner_html() != drawn
