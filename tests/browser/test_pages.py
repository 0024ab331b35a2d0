import pytest

from games.boards.registry import BOARDS
from tests.browser.visitor import expect


@pytest.mark.parametrize("game", BOARDS)
@pytest.mark.smoke
def test_a_newcomer_has_a_move_to_make_one_click_after_signing_up(visit, game):
    ana = visit().sign_up()
    ana.box(str(BOARDS[game].title)).get_by_text("Play against bots").click()
    expect(ana.page.locator("#status-bar.my-move")).to_be_visible()
    expect(ana.page.locator("#board button:visible").first).to_be_visible()


def test_the_lobby_follows_a_table_from_open_to_playing(visit, partners):
    host, guest = partners
    page = visit().page
    with page.expect_response("**/lobby/tables/"):
        page.goto("/lobby/")

    match = host.open_table(seats=2)
    expect(page.locator("section", has_text="Open tables")).to_contain_text(host.name)
    guest.post(f"matches/{match}/join/")
    page.locator("section", has_text="Matches to watch").get_by_text(guest.name).click()
    expect(page.locator(".gallery .city")).to_have_count(4)


def test_pages_fit_a_phone(visit):
    visitor = visit(phone=True)
    of_each_game = ("/games/{}/rules/", "/leaderboards/{}/")
    for path in ("/", "/lobby/", *(path.format(game) for game in BOARDS for path in of_each_game)):
        visitor.page.goto(path)
        assert visitor.fits_the_screen(), path


def test_the_chosen_theme_is_remembered(visit):
    visitor = visit()
    visitor.page.goto("/")
    visitor.press("Switch between light and dark")
    visitor.page.reload()
    expect(visitor.page.locator("html")).to_have_css("color-scheme", "dark")


def test_onlookers_are_told_so_and_the_longest_name_fits_a_phone(visit, partners):
    ana, watcher = visit(phone=True), visit(phone=True)
    ana.name = ana.name.ljust(30, "W")
    match = partners[0].open_table(partners[1], seats=3)
    ana.sign_up().page.goto(f"/matches/{match}/")
    ana.press("Take a seat")
    watcher.page.goto(f"/matches/{match}/")
    expect(watcher.status).to_contain_text("You are watching.")
    assert watcher.fits_the_screen()

    ana.press("Resign")
    ana.press("Yes, resign")
    expect(ana.status).to_contain_text("A bot is finishing for you.")


def test_a_new_table_offers_no_more_bots_than_it_has_seats_for(ana):
    ana.page.goto("/games/cities/new/")
    seats, bots, level = (
        ana.page.get_by_role("group", name=name) for name in ("Seats", "Bots among", "Bot level")
    )
    expect(level).to_be_hidden()
    seats.get_by_label("4").check()
    bots.get_by_label("3").check()
    seats.get_by_label("2").check()
    expect(bots.get_by_label("1")).to_be_checked()
    expect(bots.get_by_label("2")).to_be_disabled()
    expect(level).to_be_visible()
