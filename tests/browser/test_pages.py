from tests.browser.visitor import expect


def test_a_newcomer_is_picking_tiles_one_click_after_signing_up(visit):
    ana = visit().sign_up()
    ana.press("Play against bots")
    expect(ana.status).to_contain_text("Pick two tiles")
    expect(ana.hand).to_have_count(7)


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
    for path in ("/", "/lobby/", "/games/two-cities/rules/", "/leaderboards/two-cities/"):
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
