import pytest

from games.rules.registry import GAMES
from tests.browser.visitor import expect
from tests.support.cast import SEED


@pytest.mark.parametrize("game", GAMES)
def test_a_phone_names_the_forfeit_in_the_result_and_the_replay(server, visit, game):
    (host,), visitor = server.players(1), visit(phone=True)
    match, page = host.open_table(game=game, bots=["easy"], seed=SEED), visitor.page
    host.post(f"matches/{match}/resign/")
    host.finished(match)
    visitor.watch(match)
    reasons = page.locator("#ending-reasons")
    expect(reasons).to_be_visible()
    expect(reasons).to_contain_text(f"{host.name} resigned.")
    if GAMES[game].cooperative:
        expect(page.locator("#verdict")).to_contain_text("Forfeited: ")
        assert "· Forfeited ·" in page.locator("#result-line").input_value()
        expect(page.locator("#board .score")).to_contain_text("No title")
    else:
        expect(page.locator("#places tr").last.get_by_text("resigned")).to_be_visible()
        expect(page.locator("#places .forfeited")).to_have_count(1)
        expect(page.locator("#board .forfeit").first).to_have_text("resigned")
    assert visitor.fits_the_screen()

    visitor.follow("Replay")
    expect(visitor.status).to_contain_text("Move 0")
    expect(reasons).to_be_hidden()
    expect(page.locator("#chart path.forfeited")).to_have_count(1)
    visitor.press("End")
    expect(reasons).to_contain_text(f"{host.name} resigned.")
    expect(page.locator("#seats .forfeited")).to_have_count(2 if GAMES[game].cooperative else 1)
    assert visitor.fits_the_screen()
