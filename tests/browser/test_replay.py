import pytest

from games.rules.registry import GAMES
from tests.browser.visitor import expect
from tests.support.cast import SEED


def finished(server, game):
    """A match that its host left to the bots at once."""
    (host,) = server.players(1)
    match = host.open_table(game=game, bots=["easy"] * 2, seed=SEED)
    host.post(f"matches/{match}/resign/")
    return host.finished(match)


@pytest.mark.parametrize("game", GAMES)
def test_scrubbing_through_a_whole_match_takes_a_few_requests(server, visit, game):
    match, visitor = finished(server, game), visit(phone=True)
    page, last, asked = visitor.page, len(match["moves"]), []
    page.on("request", lambda request: "/api/" in request.url and asked.append(request.url))
    page.goto(f"/matches/{match['id']}/replay/")
    expect(visitor.status).to_contain_text("Move 0")
    for eyes in ("all", "1"):
        page.get_by_label("Whose view").select_option(eyes)
        page.get_by_label("Position").evaluate(SCRUB_BACKWARDS)
        expect(visitor.status).to_contain_text(f"Move 0 of {last}")
        assert visitor.fits_the_screen()
    assert len(asked) == len(set(asked)) <= 2 * (last // 100 + 1)
    visitor.press("End")
    expect(page.locator("#seats .seat-score")).to_have_text(
        [str(seat["score"]) for seat in match["seats"]]
    )


SCRUB_BACKWARDS = """async (slider) => {
  for (let n = slider.max - (slider.max % 11); n >= 0; n -= 11) {
    slider.value = n;
    slider.dispatchEvent(new Event("input"));
    while (document.querySelector("#board[aria-busy=true]")) {
      await new Promise((resolve) => setTimeout(resolve));
    }
  }
}"""


def test_keys_autoplay_and_a_link_to_a_move(server, visit):
    match, visitor = finished(server, "two-cities"), visit()
    page = visitor.page
    page.goto(f"/matches/{match['id']}/")
    visitor.follow("Replay")
    hands = page.get_by_role("list", name="Hands")
    expect(hands.get_by_role("img")).to_have_count(21)

    page.keyboard.press("Shift+ArrowRight")
    expect(hands.locator(".picked").first).to_be_visible()
    page.get_by_label("Whose view").select_option("spectator")
    expect(hands).to_have_count(0)

    visitor.press("Start")
    page.keyboard.press("ArrowRight")
    page.wait_for_url("**/replay/?move=1&eyes=spectator")
    page.reload()
    expect(visitor.status).to_contain_text("Move 1 of")
    expect(page.get_by_label("Whose view")).to_have_value("spectator")
    visitor.press("Autoplay")
    expect(visitor.status).to_contain_text("Move 3 of")

    with page.expect_download() as download:
        visitor.follow("Download the picture")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
